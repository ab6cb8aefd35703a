use crate::common::*;
use gaussfill::{Backend, box_muller};
use std::f64::consts::FRAC_PI_2;

for_both_floats!(the_whole_domain_is_within_6_ulp_on_every_backend, a_refusal_names_the_index);

fn the_whole_domain_is_within_6_ulp_on_every_backend<F: Tested>() {
    let (least, below_one) =
        (F::min_positive_value() * F::epsilon(), F::one() - F::epsilon() / F::of(2.0));
    let small = [least, least * F::of(12_345.0), F::min_positive_value(), F::of(1e-30)];
    let radii = [&small[..], &[F::of(0.5), F::of(0.5).sqrt(), below_one, F::one()]].concat();
    let eighths = (0..=8).map(|n| F::of(f64::from(n) / 8.0));
    let angles: Vec<F> =
        eighths.flat_map(|u| [u, u * below_one]).chain(small).chain([-F::zero()]).collect();
    let (mut u1, mut u2): (Vec<F>, Vec<F>) =
        radii.iter().flat_map(|&u1| angles.iter().map(move |&u2| (u1, u2))).unzip();
    u1.extend(F::reference_uniforms(KEY, 0, 5003).into_iter().map(|u| F::one() - u));
    u2.extend(F::reference_uniforms(KEY, 1 << 20, 5003));

    let expected: Vec<[F; 2]> =
        u1.iter().zip(&u2).map(|(&u1, &u2)| F::reference_box_muller(u1, u2)).collect();
    for backend in Backend::available() {
        let (mut z1, mut z2) = (u1.clone(), u1.clone());
        backend.box_muller(&u1, &u2, &mut z1, &mut z2).unwrap();
        assert_same(
            &z1.into_iter().zip(z2).flat_map(<[F; 2]>::from).collect::<Vec<_>>(),
            expected.as_flattened(),
        );
    }
    for ((&u1, &u2), pair) in u1.iter().zip(&u2).zip(expected) {
        let (radius, right_angles) =
            ((-2.0 * libm::log(u1.into())).sqrt(), 4.0 * Into::<f64>::into(u2));
        let t = right_angles - right_angles.round();
        let sin =
            if t.abs() < 1e-20 { radius * FRAC_PI_2 * t } else { radius * (t * FRAC_PI_2).sin() };
        let cos = radius * (t * FRAC_PI_2).cos();
        let textbook =
            [[cos, sin], [-sin, cos], [-cos, -sin], [sin, -cos]][right_angles.round() as usize % 4];
        for (found, exact) in pair.into_iter().zip(textbook.map(F::of)) {
            assert!(
                found == exact || found.bits().abs_diff(exact.bits()) <= 6,
                "{u1} {u2}: {found} {exact}"
            );
        }
    }
}

fn a_refusal_names_the_index<F: Tested>() {
    let good = [F::of(0.5); 40];
    let (mut z1, mut z2) = (good, good);
    for (bad, index) in [(-0.25, 0), (1.5, 7), (f64::NAN, 21), (f64::INFINITY, 39), (0.0, 35)] {
        let mut u = good;
        u[index] = F::of(bad);
        let error = box_muller(&u, &good, &mut z1, &mut z2).unwrap_err();
        assert_eq!(error.to_string(), format!("u1[{index}] must be in (0, 1], but is {bad:?}"));
        if bad != 0.0 {
            let error = box_muller(&good, &u, &mut z1, &mut z2).unwrap_err();
            assert_eq!(error.to_string(), format!("u2[{index}] must be in [0, 1], but is {bad:?}"));
        }
    }
    assert!(box_muller(&good, &good[1..], &mut z1, &mut z2).is_err());
    assert!(box_muller(&good, &good, &mut z1[1..], &mut z2).is_err());
    assert!(box_muller(&good, &good, &mut z1, &mut z2[1..]).is_err());
    assert_eq!((z1, z2), (good, good));
}
