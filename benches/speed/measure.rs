use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

pub const PETEQS: &str = env!("CARGO_BIN_EXE_peteqs");

pub fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Makes the folders on the way.
pub fn write(path: &Path, text: &str) {
    std::fs::create_dir_all(path.parent().expect("a folder")).expect("a temporary folder");
    std::fs::write(path, text).expect("a temporary file");
}

/// A procedure that makes an answer differ from every other student's.
pub fn own_part(student: usize) -> String {
    format!("\nprocedimento assina{student}\ninício\n    imprimaln {student}\nfim\n")
}

pub struct Measured {
    pub seconds: f64,
    /// On all cores, the kernel's included.
    pub cpu_seconds: f64,
    pub mebibytes: f64,
    pub stdout: Vec<u8>,
}

/// The fastest of `runs`. CPU time and peak memory come from GNU time.
pub fn measure(runs: usize, command: &[&dyn AsRef<OsStr>]) -> Measured {
    let once = |_| {
        let start = Instant::now();
        let output = Command::new("time")
            .args(["-f", "%U %S %M"])
            .args(command)
            .env_remove("PYTHONUNBUFFERED")
            .output()
            .expect("GNU time must be installed");
        let seconds = start.elapsed().as_secs_f64();
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert!(matches!(output.status.code(), Some(0 | 1)), "{stderr}");
        let figures = stderr.lines().last().unwrap_or_default().split(' ');
        let figures: Vec<f64> = figures.filter_map(|figure| figure.parse().ok()).collect();
        let [user, system, kibibytes] = figures[..] else { panic!("not GNU time's: {stderr}") };
        let (cpu_seconds, mebibytes) = (user + system, kibibytes / 1024.0);
        Measured { seconds, cpu_seconds, mebibytes, stdout: output.stdout }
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
