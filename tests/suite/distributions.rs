use crate::common::*;
use gaussfill::{Error, Generator, LogNormal, Normal, Uniform};

for_both_floats!(
    scaled_values_equal_scalar_arithmetic,
    parameters_land_on_their_own_cells,
    centred_noise_keeps_the_signs_of_zeros,
    zero_std_dev_gives_the_mean,
    the_upper_bound_never_comes_out,
    exp_overflows_and_underflows_as_std_does,
    every_entry_point_refuses_bad_parameters_and_changes_nothing,
    errors_name_the_value,
);

/// Enough for threads in either type.
const LEN: usize = 1_050_011;

fn scaled_values_equal_scalar_arithmetic<F: Tested>() {
    let (mean, std_dev) = (F::of(-1.3), F::of(0.7));
    let (normal, log_normal) =
        (Normal::new(mean, std_dev).unwrap(), LogNormal::new(mean, std_dev).unwrap());
    let scaled: Vec<F> =
        F::reference_normals(KEY, 0, LEN).into_iter().map(|z| mean + std_dev * z).collect();
    let signal: Vec<F> = (0..LEN).map(|i| F::of(i as f64 / 1000.0)).collect();
    let noisy: Vec<F> = signal.iter().zip(&scaled).map(|(&x, &noise)| x + noise).collect();
    let exps: Vec<F> = scaled.iter().map(|x| x.reference_exp()).collect();
    for rng in generators() {
        assert_same(&filled(LEN, |out| normal.fill(&mut rng.clone(), out)), &scaled);
        assert_same(&filled(LEN, |out| log_normal.fill(&mut rng.clone(), out)), &exps);
        let mut sum = signal.clone();
        normal.add_to(&mut rng.clone(), &mut sum);
        assert_same(&sum, &noisy);
        let (mut first, mut second) = (rng.clone(), rng);
        assert_same(
            &filled(500, |out| out.fill_with(|| normal.sample(&mut first))),
            &scaled[..500],
        );
        assert_same(
            &filled(500, |out| out.fill_with(|| log_normal.sample(&mut second))),
            &exps[..500],
        );
    }
}

type Fill<'a, F> = dyn Fn(&mut Generator, &mut [F]) -> Result<(), Error> + 'a;

fn parameters_land_on_their_own_cells<F: Tested>() {
    let means: Vec<F> = (0..LEN).map(|i| F::of(-(i as f64) / 1e5)).collect();
    let scales: Vec<F> = (0..LEN).map(|i| F::of((i % 101 + 1) as f64 / 50.0)).collect();
    let (z, u, two) =
        (F::reference_normals(KEY, 0, LEN), F::reference_uniforms(KEY, 0, LEN), F::of(2.0));
    let check = |fill: &Fill<F>, expected: &dyn Fn(usize) -> F| {
        let found = filled(LEN, |out| fill(&mut Generator::new(SEED), out).unwrap());
        assert_same(&found, &(0..LEN).map(expected).collect::<Vec<_>>());
    };
    check(&|rng, out| Normal::fill_each(rng, &means, &scales, out), &|i| {
        means[i] + scales[i] * z[i]
    });
    check(&|rng, out| Normal::fill_each(rng, two, &scales[..], out), &|i| two + scales[i] * z[i]);
    check(&|rng, out| LogNormal::fill_each(rng, &means, two, out), &|i| {
        (means[i] + two * z[i]).reference_exp()
    });
    check(&|rng, out| Uniform::fill_each(rng, &means, &scales, out), &|i| {
        means[i] + (scales[i] - means[i]) * u[i]
    });
    let add_to_twos = |rng: &mut Generator, out: &mut [F]| {
        out.fill(two);
        Normal::add_each(rng, &means, &scales, out)
    };
    check(&add_to_twos, &|i| two + (means[i] + scales[i] * z[i]));
    check(&|rng, out| Uniform::fill_each(rng, -two, two, out), &|i| -two + (two + two) * u[i]);
}

fn centred_noise_keeps_the_signs_of_zeros<F: Tested>() {
    let z = F::reference_normals(KEY, 0, 1000);
    for std_dev in [F::zero(), F::min_positive_value() * F::epsilon(), F::of(0.3), F::one()] {
        let expected: Vec<F> = z.iter().map(|&z| -F::zero() + (F::zero() + std_dev * z)).collect();
        for mut rng in generators() {
            let (normal, mut signal) =
                (Normal::new(F::zero(), std_dev).unwrap(), [-F::zero(); 1000]);
            assert_same(&filled(1000, |out| normal.fill(&mut rng.clone(), out)), &expected);
            normal.add_to(&mut rng, &mut signal);
            assert_same(&signal, &expected);
        }
    }
}

fn zero_std_dev_gives_the_mean<F: Tested>() {
    let (mut rng, mean) = (Generator::new(SEED), F::of(2.5));
    assert_same(
        &filled(999, |out| Normal::new(mean, F::zero()).unwrap().fill(&mut rng, out)),
        &[mean; 999],
    );
    assert_same(
        &filled(9, |out| LogNormal::new(F::zero(), -F::zero()).unwrap().fill(&mut rng, out)),
        &[F::one(); 9],
    );
    assert_eq!(rng.normal_position::<F>(), 1008);
}

fn the_upper_bound_never_comes_out<F: Tested>() {
    // In ranges this narrow, a large share of the sums round up to the bound.
    let least = F::min_positive_value() * F::epsilon();
    let ranges = [
        (F::one(), F::one() + F::epsilon()),
        (F::of(-1.0) - F::of(3.0) * F::epsilon(), F::of(-1.0)),
        (-least, F::zero()),
        (-least, least),
    ];
    for (low, high) in ranges {
        let uniform = Uniform::new(low, high).unwrap();
        let mut rng = Generator::new(SEED);
        let singly = filled(1000, |out| out.fill_with(|| uniform.sample(&mut rng)));
        assert!(singly.iter().all(|value| (low..high).contains(value)));
        for mut rng in generators() {
            assert_same(
                &filled(1000, |out| {
                    Uniform::fill_each(&mut rng.clone(), low, &[high; 1000], out).unwrap()
                }),
                &singly,
            );
            assert_same(&filled(1000, |out| uniform.fill(&mut rng, out)), &singly);
        }
    }
}

fn exp_overflows_and_underflows_as_std_does<F: Tested>() {
    let least = F::min_positive_value() * F::epsilon();
    let edges = [
        F::max_value().ln(),
        F::min_positive_value().ln(),
        least.ln(),
        least.ln() - F::of(2.0).ln(),
    ];
    let near = |edge: F| {
        (-50..50).map(move |n| edge * (F::one() + F::of(f64::from(n) / 2.0) * F::epsilon()))
    };
    let mut x: Vec<F> = edges
        .into_iter()
        .flat_map(near)
        .chain((-4000..4000).map(|n| F::of(f64::from(n) / 5.0)))
        .collect();
    x.extend([F::max_value(), F::min_value(), least]);
    for mut rng in generators() {
        let found =
            filled(x.len(), |out| LogNormal::fill_each(&mut rng, &x, F::zero(), out).unwrap());
        assert_same(&found, &x.iter().map(|x| x.reference_exp()).collect::<Vec<_>>());
        for (found, &x) in found.iter().zip(&x) {
            let expected = F::of(libm::exp(x.into()));
            assert!(found.bits().abs_diff(expected.bits()) <= 1, "exp({x})");
            assert_eq!(
                (found.is_infinite(), found.is_zero()),
                (expected.is_infinite(), expected.is_zero()),
                "exp({x})"
            );
        }
        let huge = filled(100, |out| {
            LogNormal::new(F::zero(), F::max_value()).unwrap().fill(&mut rng, out)
        });
        assert!(huge.iter().all(|&x| x == F::zero() || x == F::infinity()));
    }
}

fn every_entry_point_refuses_bad_parameters_and_changes_nothing<F: Tested>() {
    let (nan, inf) = (f64::NAN, f64::INFINITY);
    let (mut rng, mut out) = (Generator::new(SEED), [F::one(); 37]);
    for bad in [[0.0, -1.0], [0.0, nan], [0.0, inf], [nan, 1.0], [inf, 1.0], [-inf, 1.0]] {
        let [first, second] = bad.map(F::of);
        assert!(Normal::new(first, second).is_err() && LogNormal::new(first, second).is_err());
        assert!(Uniform::new(first, second).is_err());
        for index in [0, 17, 36] {
            let (mut firsts, mut seconds) = ([F::zero(); 37], [F::one(); 37]);
            (firsts[index], seconds[index]) = (first, second);
            for result in [
                Normal::fill_each(&mut rng, &firsts, &seconds, &mut out),
                Normal::add_each(&mut rng, &firsts, &seconds, &mut out),
                LogNormal::fill_each(&mut rng, &firsts, &seconds, &mut out),
                Uniform::fill_each(&mut rng, &firsts, &seconds, &mut out),
            ] {
                assert!(
                    matches!(result, Err(Error::InvalidValue { index: Some(i), .. }) if i == index)
                );
            }
        }
        assert!(Normal::fill_each(&mut rng, first, second, &mut out).is_err());
    }
    let mismatch = |name| Err(Error::LengthMismatch { name, found: 2, expected: 37 });
    assert_eq!(
        Normal::fill_each(&mut rng, F::zero(), &[F::one(); 2], &mut out),
        mismatch("std_dev")
    );
    assert_eq!(Uniform::fill_each(&mut rng, &[F::zero(); 2], F::one(), &mut out), mismatch("low"));
    assert_eq!((rng, out), (Generator::new(SEED), [F::one(); 37]));
}

fn errors_name_the_value<F: Tested>() {
    let negative = Normal::new(F::zero(), F::of(-1.5)).unwrap_err();
    assert_eq!(negative.to_string(), "std_dev must be finite and not negative, but is -1.5");
    let empty = Uniform::new(F::one(), F::one()).unwrap_err();
    assert_eq!(empty.to_string(), "high must be greater than low, but is 1.0");
    let wide = Uniform::new(F::min_value(), F::max_value()).unwrap_err();
    assert_eq!(wide.to_string(), "(high - low) must be finite, but is inf");
}
