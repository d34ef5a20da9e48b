//! Options with a planted optimum, for a tuner to find: `Aim` at 70 and `Lean` at -0.4.

use hotbout_api::DeclaredOption;

pub struct Planted {
    aim: f64,
    lean: f64,
}

impl Default for Planted {
    fn default() -> Planted {
        Planted { aim: 30.0, lean: 0.3 }
    }
}

impl Planted {
    pub fn options() -> Vec<DeclaredOption> {
        vec![
            DeclaredOption::integer("Aim", 30, 0..=100),
            DeclaredOption::float("Lean", 0.3, -1.0..=1.0),
        ]
    }

    /// None if there is no such option, or the value is no number.
    pub fn set(&mut self, key: &str, value: &str) -> Option<()> {
        match key {
            "Aim" => self.aim = value.parse().ok()?,
            "Lean" => self.lean = value.parse().ok()?,
            _ => return None,
        }
        Some(())
    }

    /// How often a move is made at random. It grows with the distance from the optimum.
    pub fn chance_of_slip(&self) -> f64 {
        0.05 + (self.aim - 70.0).abs() / 100.0 + (self.lean + 0.4).abs() / 2.0
    }
}
