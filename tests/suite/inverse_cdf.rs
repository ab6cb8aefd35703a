use crate::common::*;
use gaussfill::{Backend, Error, inverse_cdf, inverse_cdf_in_place};

for_both_floats!(
    every_backend_equals_the_reference,
    known_values_hold,
    threads_and_working_in_place_change_nothing,
    anything_outside_the_unit_interval_is_refused_by_index,
);

fn every_backend_equals_the_reference<F: Tested>() {
    let (mut p, mut tail) = (F::reference_uniforms(KEY, 0, 3000), F::of(0.5));
    while tail > F::zero() {
        p.extend([tail, F::one() - tail, tail * F::of(0.77)]);
        tail = tail * F::of(0.5);
    }
    // Across the change of polynomial.
    for edge in [4.885e-4, 6.1038e-5] {
        p.extend((0..400).map(|i| F::of(edge * (1.0 + f64::from(i) * 2e-7))));
    }
    p.extend([F::zero(), -F::zero(), F::one()]);
    let expected: Vec<F> = p.iter().map(|p| p.reference_inverse_cdf()).collect();
    for backend in Backend::available() {
        for skip in [0, 1, p.len() - 65, p.len() - 5, p.len()] {
            let found = filled(p.len() - skip, |z| backend.inverse_cdf(&p[skip..], z).unwrap());
            assert_same(&found, &expected[skip..]);
        }
    }
}

fn known_values_hold<F: Tested>() {
    let infinity = f64::INFINITY;
    let mut z = floats::<F>(&[0.5, 0.0, 1.0, 0.75, 2f64.powi(-20), 2f64.powi(-149)]);
    inverse_cdf_in_place(&mut z).unwrap();
    assert_same(&z[..3], &floats(&[0.0, -infinity, infinity]));
    for (&z, expected) in z[3..].iter().zip(floats::<F>(&[
        0.6744897501960817,
        -4.7630010342678135,
        -14.121426613350499,
    ])) {
        assert!(z.bits().abs_diff(expected.bits()) <= 4, "{z} for {expected}");
    }
}

fn threads_and_working_in_place_change_nothing<F: Tested>() {
    let mut p = filled::<F>(1_050_011, |p| gaussfill::Generator::new(SEED).fill_uniform(p));
    let in_pieces = filled(p.len(), |z| {
        p.chunks(9999).zip(z.chunks_mut(9999)).for_each(|(p, z)| inverse_cdf(p, z).unwrap());
    });
    assert_same(&filled(p.len(), |z| inverse_cdf(&p, z).unwrap()), &in_pieces);
    inverse_cdf_in_place(&mut p).unwrap();
    assert_same(&p, &in_pieces);
}

fn anything_outside_the_unit_interval_is_refused_by_index<F: Tested>() {
    let least = F::min_positive_value() * F::epsilon();
    for bad in [-least, F::one() + F::epsilon(), F::nan(), F::infinity()] {
        for index in [0, 70, 199] {
            let (mut p, mut z) = ([F::of(0.3); 200], [F::one(); 200]);
            p[index] = bad;
            let before = p;
            for result in [inverse_cdf(&before, &mut z), inverse_cdf_in_place(&mut p)] {
                assert!(
                    result
                        .unwrap_err()
                        .to_string()
                        .starts_with(&format!("p[{index}] must be in [0, 1]"))
                );
            }
            assert_same(&p, &before);
            assert_eq!(z, [F::one(); 200]);
        }
    }
    let short = inverse_cdf(&[F::zero(); 2], &mut [F::zero()]);
    assert_eq!(short, Err(Error::LengthMismatch { name: "z", found: 1, expected: 2 }));
}
