//! The library's errors as Python's exceptions.

use std::fmt::Display;

use pyo3::PyErr;
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use trouble_lab::{Error, ErrorKind};

/// What was asked for cannot be done.
pub(crate) fn refused(message: impl Display) -> PyErr {
    PyValueError::new_err(message.to_string())
}

/// Something went wrong while doing it.
pub(crate) fn failed(message: impl Display) -> PyErr {
    PyRuntimeError::new_err(message.to_string())
}

/// The fields that an error names are the names of Python's arguments too.
pub(crate) fn exception(error: Error) -> PyErr {
    if error.kind() == ErrorKind::Input { refused(error) } else { failed(error) }
}
