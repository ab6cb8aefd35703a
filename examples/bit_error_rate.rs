//! Sends bits as ±1 through added Gaussian noise, and checks the error rate against the Q function.

use gaussfill::{Error, Generator, Normal};

const FRAME: usize = 4000;
const FRAMES: usize = 5000;

fn main() -> Result<(), Error> {
    let mut rng = Generator::new(42);
    let mut sent = [0f32; FRAME];
    for decibels in [0, 3, 6, 9] {
        let std_dev = (0.5 / 10f64.powf(f64::from(decibels) / 10.0)).sqrt();
        let noise = Normal::new(0.0, std_dev as f32)?;
        let mut errors = 0;
        for _ in 0..FRAMES {
            rng.fill_uniform(&mut sent);
            sent = sent.map(|u| if u < 0.5 { -1.0 } else { 1.0 });
            let mut received = sent;
            noise.add_to(&mut rng, &mut received);
            errors += sent
                .iter()
                .zip(received)
                .filter(|&(&sent, received)| sent * received < 0.0)
                .count();
        }
        let (bits, q) = ((FRAME * FRAMES) as f64, libm::erfc(1.0 / std_dev / 2f64.sqrt()) / 2.0);
        let rate = errors as f64 / bits;
        println!("Eb/N0 {decibels} dB: error rate {rate:.3e}, Q function {q:.3e}");
        assert!((rate - q).abs() < 4.0 * (q / bits).sqrt());
    }
    Ok(())
}
