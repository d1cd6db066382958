use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

pub const PETEQS: &str = env!("CARGO_BIN_EXE_peteqs");

pub fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub struct Measured {
    pub seconds: f64,
    pub mebibytes: f64,
    pub stdout: Vec<u8>,
}

/// The fastest of `runs`. Peak memory comes from GNU time.
pub fn measure(runs: usize, command: &[&dyn AsRef<OsStr>]) -> Measured {
    let once = |_| {
        let start = Instant::now();
        let output = Command::new("time")
            .args(["-f", "%M"])
            .args(command)
            .env_remove("PYTHONUNBUFFERED")
            .output()
            .expect("GNU time must be installed");
        let seconds = start.elapsed().as_secs_f64();
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert!(matches!(output.status.code(), Some(0 | 1)), "{stderr}");
        let kibibytes: f64 =
            stderr.lines().last().and_then(|line| line.parse().ok()).expect("GNU time's last line");
        Measured { seconds, mebibytes: kibibytes / 1024.0, stdout: output.stdout }
    };
    (0..runs).map(once).min_by(|a, b| a.seconds.total_cmp(&b.seconds)).expect("at least one run")
}

/// The median time of `work`, in seconds.
pub fn median(runs: usize, mut work: impl FnMut()) -> f64 {
    let once = |_| {
        let start = Instant::now();
        work();
        start.elapsed().as_secs_f64()
    };
    let mut times: Vec<f64> = (0..runs).map(once).collect();
    times.sort_by(f64::total_cmp);
    times[runs / 2]
}
