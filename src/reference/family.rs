//! The exponential, gamma, t and truncated normal distributions, and the inverse CDF.

/// Adds them to a float type's module.
macro_rules! family {
    ($float:ident, $word:ty, $signed:ty, $index:literal) => {
        /// The number of words.
        const RANGE: $float = (1u128 << <$word>::BITS) as $float;
        const CENTRAL_LIMIT: $float = if $index == 0 { 9.0 } else { 12.0 };

        fn signed(word: $word) -> $float {
            (word | 1) as $signed as $float
        }

        /// plus - log2(base + x).
        fn minus_log2(base: $float, x: $float, plus: $float) -> $float {
            let (sum, mut power, mut k) = (base + x, 1.0, plus);
            while sum < power * core::$float::consts::FRAC_1_SQRT_2 {
                (power, k) = (power / 2.0, k + 1.0);
            }
            while sum >= 2.0 * power * core::$float::consts::FRAC_1_SQRT_2 {
                (power, k) = (power * 2.0, k - 1.0);
            }
            let s = ((power - base) - x) / (power + sum);
            fma(s, horner(LOG, s * s), k)
        }

        /// The standard exponential that a word gives.
        pub fn exponential(word: $word) -> $float {
            let (x, bits) = (signed(word), <$word>::BITS as $float);
            minus_log2(if x < 0.0 { RANGE } else { 0.0 }, x, bits) * core::$float::consts::LN_2
        }

        /// [`inverse_cdf`](crate::inverse_cdf) of one value.
        pub fn inverse_cdf(p: $float) -> $float {
            quantile(p - 0.5, p, 1.0 - p)
        }

        fn quantile(centred: $float, below: $float, above: $float) -> $float {
            let tail = below.min(above);
            if tail > 1e-5 && minus_log2(0.0, below * above, -5.0) < CENTRAL_LIMIT - 3.0 {
                return horner(CENTRAL, minus_log2(0.0, below * above, -5.0)) * centred;
            }
            if tail == 0.0 {
                return $float::INFINITY.copysign(centred);
            }
            let depth = minus_log2(0.0, tail * (1u128 << 64) as $float, 64.0);
            (horner(FAR, -minus_log2(0.0, depth, 5.0)) * depth.sqrt()).copysign(centred)
        }

        /// The chance of a standard normal above x, for x ≥ 0.
        pub fn upper_tail(x: $float) -> $float {
            let x = x.min(14.0);
            let inverse = 1.0 / (x + 4.0);
            if x > 0.0 {
                exp(x * x * -0.5) * (horner(TAIL, (4.0 - x) * inverse) * inverse)
            } else {
                0.5
            }
        }

        /// The normal and the two words of each retry.
        fn retries(
            key: Key,
            [normal, word]: [u64; 2],
            domain: u64,
        ) -> impl Iterator<Item = ($float, [$word; 2])> {
            (1..).map(move |attempt| {
                let x = super::threefry(key, [normal, word, attempt, domain + $index])
                    .map(|x| x as $word);
                (pair(x[0], x[1])[0], [x[2], x[3]])
            })
        }

        /// One attempt at a [`Gamma`](crate::Gamma).
        pub fn gamma_attempt(
            [shape, scale]: [$float; 2],
            z: $float,
            word: $word,
        ) -> Option<$float> {
            let d = if shape < 1.0 { shape + 2.0 / 3.0 } else { shape - 1.0 / 3.0 };
            let (t, e) = (z * (1.0 / 3.0 / d.sqrt()), exponential(word));
            let root = 1.0 + t;
            let g = if d < 256.0 {
                d * (root * root * root)
            } else {
                d + d * (((t + 3.0) * t + 3.0) * t)
            };
            if shape >= 1.0 && d * 0.75 * ((t * t) * (t * t)) < e * root.min(1.0) {
                return Some(g * scale.abs());
            }
            if root <= 0.0 {
                return None;
            }
            let remainder = if d < 256.0 {
                let ln_1p = minus_log2(1.0, t, 0.0) * -core::$float::consts::LN_2;
                ((t * (1.0 / 3.0) - 0.5) * t + 1.0) * t - ln_1p
            } else {
                horner(LN_REMAINDER, t) * ((t * t) * (t * t))
            };
            let surplus = e - d * 3.0 * remainder;
            let half = if shape < 1.0 && surplus > 0.0 {
                exp(surplus * (-0.5 / shape.abs()))
            } else {
                1.0
            };
            (surplus > 0.0).then_some((g * half) * (scale.abs() * half))
        }

        /// A gamma for each shape and scale, from these positions of the normals and the words.
        pub fn gammas(
            key: Key,
            start: [u64; 2],
            parameters: impl Iterator<Item = [$float; 2]>,
        ) -> impl Iterator<Item = $float> {
            let draws = normals(key, start[0]).zip(words(key, start[1]));
            parameters.zip(draws).zip(0..).map(move |((parameters, (z, word)), i)| {
                let again = retries(key, start.map(|at| at.wrapping_add(i)), 7);
                let mut attempts = core::iter::once((z, [word, 0])).chain(again);
                attempts.find_map(|(z, [word, _])| gamma_attempt(parameters, z, word)).unwrap()
            })
        }

        /// The [`StudentT`](crate::StudentT) that two normals give.
        pub fn student_t(degrees: $float, [z, other]: [$float; 2]) -> $float {
            let x = ((z * z + other * other) * (1.0 / degrees))
                .clamp(1.0 / (1u64 << 60) as $float, 2800.0);
            let (n, r) = exp_reduce(x.min(40.0));
            let power = (1u64 << n as u32) as $float;
            let exp_m1 = fma(horner(&EXP[1..], r) * r, power, power - 1.0);
            let value = z * (exp_m1 / x).sqrt();
            let growth = if x > 40.0 { exp((x - 40.0) * 0.25) } else { 1.0 };
            value * growth * growth
        }

        /// One attempt at a [`TruncatedNormal`](crate::TruncatedNormal).
        pub fn truncated_attempt(
            [mean, std_dev, low, high]: [$float; 4],
            [first, second]: [$word; 2],
        ) -> Option<$float> {
            let unit = std_dev.max($float::from_bits(1));
            let distance = |from: $float, to: $float| {
                if to.abs() > 1.0 {
                    (to * 0.5 - from * 0.5) / unit * 2.0
                } else {
                    (to - from) / unit
                }
            };
            let (mut a, mut b, width) =
                (distance(mean, low), distance(mean, high), distance(low, high));
            let (mut near, mut far, mut step) = (low, high, std_dev);
            if b < -a {
                (a, b, near, far, step) = (-b, -a, high, low, -std_dev);
            }

            let (origin, step, offset, penalty) = if width * a.max(1.0) < 0.25 {
                let (share, left) = (signed(first).abs() * (2.0 / RANGE), a.min(0.0));
                let x = share * width;
                (near, far - near, share, x * (a + x * 0.5) + left * left * 0.5)
            } else if a >= 2.0 {
                let (rate, e) = (a + 1.0 / a, exponential(first));
                let span = (width * rate).min(64.0);
                let x = (e - (e / span - 0.5).round_ties_even() * span) / rate;
                (near, step, x, (x - 1.0 / a) * (x - 1.0 / a) * 0.5)
            } else {
                let (outside, above) = (upper_tail(a.abs()), upper_tail(b));
                let (below, from_a) =
                    if a < 0.0 { (outside, 1.0 - outside) } else { (1.0 - outside, outside) };
                let (mass, share) =
                    (from_a - above, signed(first) + signed(second) * (2.0 / RANGE).next_down());
                let part = share * (mass / RANGE);
                let (lower, upper) =
                    if share < 0.0 { (mass + part, -part) } else { (part, mass - part) };
                (mean, step, quantile((below - 0.5) + lower, below + lower, above + upper), 0.0)
            };

            let mut value = origin + offset * step;
            if step.abs() > (1u128 << 100) as $float {
                value = (origin * 0.5 + offset * (step * 0.5)) * 2.0;
            }
            let value = if value > low { value } else { low };
            (exponential(second) >= penalty).then_some(if value < high { value } else { high })
        }

        /// A truncated normal for each set of parameters, from this position of the words.
        pub fn truncated_normals(
            key: Key,
            start: u64,
            parameters: impl Iterator<Item = [$float; 4]>,
        ) -> impl Iterator<Item = $float> {
            let mut words = words(key, start);
            parameters.zip(0..).map(move |(parameters, i)| {
                let again = retries(key, [0, start.wrapping_add(2 * i)], 9).map(|(_, words)| words);
                let mut attempts =
                    core::iter::once([(); 2].map(|()| words.next().unwrap())).chain(again);
                attempts.find_map(|words| truncated_attempt(parameters, words)).unwrap()
            })
        }
    };
}
pub(super) use family;
