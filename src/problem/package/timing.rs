//! How a time limit follows from the times of the submissions.

use std::time::Duration;

/// No package may ask for more, as no option may.
const LONGEST: Duration = Duration::from_secs(3600);

#[derive(Clone, Copy)]
pub struct Timing {
    pub multiplier: f64,
    /// The limit is a whole number of these, in seconds.
    pub resolution: f64,
    /// A submission that is meant to fail otherwise may take this many times the limit to show it.
    pub margin: f64,
}

impl Default for Timing {
    fn default() -> Self {
        Self { multiplier: 2.0, resolution: 1.0, margin: 1.0 }
    }
}

impl Timing {
    pub fn limit(self, slowest: Duration) -> Duration {
        seconds((slowest.as_secs_f64() * self.multiplier / self.resolution).ceil().max(1.0) * self.resolution)
    }

    pub fn with_margin(self, limit: Duration) -> Duration {
        seconds(limit.as_secs_f64() * self.margin)
    }
}

/// In whole milliseconds, and within what a limit may be.
pub fn seconds(seconds: f64) -> Duration {
    Duration::from_millis((seconds * 1000.0).round() as u64).clamp(Duration::from_millis(1), LONGEST)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_limit_is_rounded_up_to_the_resolution() {
        let limit = |multiplier, resolution, slowest| {
            Timing { multiplier, resolution, margin: 1.0 }.limit(Duration::from_millis(slowest)).as_millis()
        };
        assert_eq!([limit(5.0, 1.0, 0), limit(5.0, 1.0, 210), limit(2.0, 0.1, 120)], [1000, 2000, 300]);
    }
}
