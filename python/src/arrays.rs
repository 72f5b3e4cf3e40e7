//! Observations to NumPy, and actions from it.

use numpy::{IntoPyArray, PyArray2, PyArray3, PyArrayMethods, PyReadonlyArray1};
use numpy::{PyArrayDescrMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::prelude::*;
use trouble_lab::env::{self, Observations};
use trouble_sim::engine::Game;

use crate::errors::refused;

/// The observations and the masks of some games.
pub(crate) type Arrays<'py> = (Bound<'py, PyArray3<u8>>, Bound<'py, PyArray2<bool>>);

/// NumPy takes the memory over, with no copy.
pub(crate) fn into_arrays(py: Python, observations: Observations) -> PyResult<Arrays> {
    let Observations { cells, masks, shape: shape @ [games, rows, _], .. } = observations;
    Ok((cells.into_pyarray(py).reshape(shape)?, masks.into_pyarray(py).reshape([games, rows - 1])?))
}

/// The features of some `observations` of a game, by game, row and feature.
pub(crate) fn features<'py>(
    game: &Game,
    observations: &Bound<'py, PyArray3<u8>>,
) -> PyResult<Bound<'py, PyArray3<f32>>> {
    let (py, cells, shape) = (observations.py(), observations.readonly(), observations.dims());
    let features = env::features(game, cells.as_slice()?).into_flattened();
    features.into_pyarray(py).reshape([shape[0], shape[1], env::FEATURES.len()])
}

/// Reads `count` actions from anything that NumPy can make an array of.
pub(crate) fn read_actions(actions: &Bound<PyAny>, count: usize) -> PyResult<Vec<i64>> {
    if let Ok(array) = actions.extract::<PyReadonlyArray1<i64>>()
        && array.len() == count
    {
        return Ok(array.as_array().to_vec());
    }
    let array = actions.py().import("numpy")?.call_method1("asarray", (actions,))?;
    let array = array.cast_into::<PyUntypedArray>()?;
    if array.shape() != [count] || !b"iu".contains(&array.dtype().kind()) {
        let (dtype, shape) = (array.dtype(), array.getattr("shape")?);
        return Err(refused(format!(
            "the actions must be integers of the shape ({count},), not {dtype} of the shape {shape}"
        )));
    }
    read_actions(&array.call_method1("astype", ("int64",))?, count)
}
