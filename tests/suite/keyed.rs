use crate::common::*;
use gaussfill::{Error, Generator, Keyed, Threads};

for_both_floats!(
    rows_of_any_length_equal_the_reference,
    single_rows_equal_the_reference,
    an_ids_width_place_and_company_change_nothing,
    threads_give_the_serial_bits,
    rows_that_do_not_divide_the_output_are_refused,
);

const STEP: u64 = (1 << 40) + 7;

fn ids(len: usize) -> Vec<u64> {
    (0..len as u64).map(|i| i.wrapping_mul(0x9E37_79B9_7F4A_7C15)).collect()
}

fn rows_of_any_length_equal_the_reference<F: Tested>() {
    let shapes = (1..=18).flat_map(|row_len| [1, 2, 6, 7, 33].map(|rows| (rows, row_len)));
    for (rows, row_len) in
        shapes.chain([(255, 3), (256, 4), (257, 1), (600, 5), (9, 100), (2, 2101)])
    {
        let ids = ids(rows);
        let (normals, uniforms): (Vec<_>, Vec<_>) =
            ids.iter().map(|&id| F::reference_keyed(KEY, STEP, id, row_len).into()).unzip();
        for rng in generators() {
            let len = rows * row_len;
            let mut cells = vec![F::nan(); len + 9];
            rng.keyed(STEP).fill_normal(&ids, &mut cells[1..=len]).unwrap();
            assert_same(&cells[1..=len], &normals.concat());
            rng.keyed(STEP).fill_uniform(&ids, &mut cells[1..=len]).unwrap();
            assert_same(&cells[1..=len], &uniforms.concat());
            assert!(cells[..1].iter().chain(&cells[len + 1..]).all(|cell| cell.is_nan()));
        }
    }
}

fn single_rows_equal_the_reference<F: Tested>() {
    fn check<F: Tested, const N: usize>(noise: Keyed, id: u64) {
        let [normals, uniforms] = F::reference_keyed(KEY, STEP, id, N);
        assert_same(&noise.normals::<F, N>(id), &normals);
        assert_same(&noise.uniforms::<F, N>(id), &uniforms);
    }
    for mut rng in generators() {
        // What has been drawn changes nothing.
        rng.normal::<F>();
        for id in ids(20).into_iter().chain([u64::MAX]) {
            let checks =
                [check::<F, 0>, check::<F, 1>, check::<F, 3>, check::<F, 9>, check::<F, 70>];
            checks.into_iter().for_each(|check| check(rng.keyed(STEP), id));
        }
    }
}

fn an_ids_width_place_and_company_change_nothing<F: Tested>() {
    let noise = Generator::new(SEED).keyed(STEP);
    let narrow: Vec<u32> =
        ids(500).into_iter().map(|id| (id >> 32) as u32).chain([!0, 0, 0]).collect();
    for row_len in [3, 11] {
        let found =
            filled::<F>(narrow.len() * row_len, |out| noise.fill_normal(&narrow, out).unwrap());
        for (row, &id) in found.chunks(row_len).zip(&narrow) {
            assert_same(row, &noise.normals::<F, 11>(id.into())[..row_len]);
        }
    }
}

fn threads_give_the_serial_bits<F: Tested>() {
    for (rows, row_len) in [(350_003, 3), (1, 1_050_001)] {
        let ids = ids(rows);
        let [serial, shared] = [Threads::Single, Threads::Auto].map(|threads| {
            let mut rng = Generator::new(SEED);
            rng.set_threads(threads);
            filled::<F>(rows * row_len, |out| rng.keyed(STEP).fill_normal(&ids, out).unwrap())
        });
        assert_same(&shared, &serial);
    }
}

fn rows_that_do_not_divide_the_output_are_refused<F: Tested>() {
    let (noise, mut out) = (Generator::new(SEED).keyed(0), [F::one(); 7]);
    assert_eq!(noise.fill_normal(&[1u32, 2], &mut out), Err(Error::PartialRow { len: 7, ids: 2 }));
    assert_eq!(noise.fill_uniform(&[0u64; 0], &mut out), Err(Error::PartialRow { len: 7, ids: 0 }));
    assert_eq!(out, [F::one(); 7]);
    assert_eq!(noise.fill_normal(&[0u64; 0], &mut out[..0]), Ok(()));
    assert_eq!(noise.fill_normal(&[5u64], &mut out[..0]), Ok(()));
}

#[test]
fn a_steps_noise_is_small_and_crosses_threads() {
    fn size<T: Copy + Send + Sync>() -> usize {
        size_of::<T>()
    }
    assert!(size::<Keyed>() <= 64);
}
