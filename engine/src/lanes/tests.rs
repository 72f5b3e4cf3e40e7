//! Each operation of each instruction set, against plain integers. Unlike the tests of whole
//! games, these reach both generations of AVX-512 on a processor that has both.

use std::array::from_fn;

use fearless_simd::{Level, dispatch};
use proptest::prelude::*;

use super::register::Register;
use super::{InstructionSet, Scalar, WIDEST, shape};

type Plain = Scalar<4, { shape::SHORT }>;
type Words = [u32; WIDEST];

/// What each operation gives for three words, by name.
fn results<R: Register>(lanes: R, inputs: [&[u32]; 3]) -> Vec<(&'static str, R::Word)> {
    let [a, b, c] = inputs.map(|words| lanes.load(words));
    let long = |(&high, &low): (&u32, &u32)| u64::from(high) << 32 | u64::from(low);
    let mut numbers: Vec<u64> = inputs[0].iter().zip(inputs[1]).map(long).collect();
    let mut step = || lanes.step_long(&mut numbers, 0x5851_F42D_4C95_7F2D, u64::MAX / 3);
    let ([low, high], [next_low, next_high]) = (step(), step());
    vec![
        ("bit operators", (a & b) ^ (!a | c)),
        ("add", R::add(a, lanes.splat(1))),
        ("sub", R::sub(a, b)),
        ("mul", R::mul(a, b)),
        ("min", R::min(a, b)),
        ("max", R::max(a, b)),
        ("shl", R::shl(a, c)),
        ("shr", R::shr(a, c)),
        ("funnel_left", R::funnel_left(a, b, c)),
        ("funnel_right", R::funnel_right(a, b, c)),
        ("count_ones", R::count_ones(a)),
        ("reverse_bits", R::reverse_bits(a)),
        ("highest_bit", lanes.highest_bit(a)),
        ("bit_length", lanes.bit_length(lanes.highest_bit(a))),
        ("lt", R::select(R::lt(a, b), a, c)),
        ("eq", R::keep(R::eq(a, b) | !R::lt(c, a), c)),
        ("step_long, low", low),
        ("step_long, high", high),
        ("step_long, next low", next_low),
        ("step_long, next high", next_high),
    ]
}

fn stored<R: Register>(word: R::Word) -> Vec<u32> {
    let mut words = vec![0; R::LANES];
    R::store(word, &mut words);
    words
}

fn check_each_lane<R: Register>(lanes: R, inputs: &[Words; 3]) {
    let found = results(lanes, inputs.each_ref().map(|words| &words[..]));
    for lane in 0..R::LANES {
        let plain: Plain = Scalar;
        let expected = results(plain, inputs.each_ref().map(|words| &words[lane..]));
        for (&(name, word), (_, expected)) in found.iter().zip(expected) {
            assert_eq!(stored::<R>(word)[lane], expected, "{name}, in lane {lane} of {}", R::LANES);
        }
    }
}

fn check_across_lanes<R: Register>(lanes: R, [words, places, bits]: &[Words; 3]) {
    let bits = u64::from(bits[0]) % (1 << R::LANES);
    let (mask, word) = (lanes.mask_from_bits(bits), lanes.load(words));
    assert_eq!(R::mask_to_bits(mask), bits);

    let chosen = (0..R::LANES).filter(|lane| bits >> lane & 1 == 1);
    let chosen: Vec<u32> = chosen.map(|lane| words[lane]).collect();
    let packed = R::compress(word, mask);
    assert_eq!(stored::<R>(packed)[..chosen.len()], chosen);
    assert_eq!(stored::<R>(R::expand(packed, mask)), stored::<R>(R::keep(mask, word)));

    let permuted = places[..R::LANES].iter().map(|&place| words[place as usize % R::LANES]);
    assert_eq!(stored::<R>(lanes.permute(word, lanes.load(places))), Vec::from_iter(permuted));

    let entries = places[..R::LANES].iter().map(|&place| words[place as usize % WIDEST]);
    let found = lanes.look_up(words, lanes.load(places) & lanes.splat(WIDEST as u32 - 1));
    assert_eq!(stored::<R>(found), Vec::from_iter(entries));

    let window: Vec<u32> = (0..R::WINDOW * R::LANES).map(|place| !(place as u32)).collect();
    let places: Words = from_fn(|lane| places[lane] % window.len() as u32);
    let gathered = lanes.gather(&window, lanes.load(&places));
    assert_eq!(stored::<R>(!gathered), places[..R::LANES]);
}

fn check(set: impl InstructionSet, inputs: &[Words; 3]) {
    let lanes = set.vector::<4, { shape::SHORT }>();
    check_each_lane(lanes, inputs);
    check_across_lanes(lanes, inputs);
}

fn inputs() -> impl Strategy<Value = [Words; 3]> {
    let edge = (0..32u32, 0..2u32).prop_map(|(bit, less)| (1 << bit) - less);
    let word = prop_oneof![any::<u32>(), 0..=33u32, edge, Just(u32::MAX)];
    prop::array::uniform(prop::array::uniform(word))
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: prop::test_runner::RngSeed::Fixed(1),
        ..ProptestConfig::default()
    })]

    #[test]
    fn vectors_compute_what_integers_do(inputs in inputs()) {
        let level = Level::new();
        dispatch!(level, simd => check(simd, &inputs));
        // Four lanes, which take the same portable paths as NEON.
        dispatch!(Level::baseline(), simd => check(simd, &inputs));
        #[cfg(target_arch = "x86_64")]
        {
            level.as_avx2().inspect(|&simd| check(simd, &inputs));
            super::Skylake::detect().inspect(|&set| check(set, &inputs));
        }
    }
}
