//! The scripts of a VPL kit: `prepare.sh`, then the script's own part, then a file as base64.

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use sha2::{Digest, Sha256};

use super::run_setup::RunSetup;

const HEADING: &str = "#!/bin/bash\n# Gravado por `peteqs vpl`, formato 1.";
/// Of what each line of base64 encodes. VPL shows the scripts in an editor.
const LINE_BYTES: usize = 90;

pub(super) fn is_ours(script: &[u8]) -> bool {
    script.starts_with(HEADING.as_bytes())
}

pub(super) fn evaluate(executable: &[u8], exercise: &[u8]) -> String {
    script(executable, "", include_str!("evaluate.sh"), exercise)
}

pub(super) fn run(executable: &[u8], setup: &RunSetup) -> String {
    let settings = format!("options=({})\n", setup.options.join(" "));
    script(executable, &settings, include_str!("run.sh"), setup.provided.as_bytes())
}

fn script(executable: &[u8], settings: &str, body: &str, attachment: &[u8]) -> String {
    let digest: String =
        Sha256::digest(executable).iter().map(|byte| format!("{byte:02x}")).collect();
    let lines: String =
        attachment.chunks(LINE_BYTES).map(|chunk| BASE64.encode(chunk) + "\n").collect();
    format!(
        "{HEADING} Para mudar algo, mude o exercício e grave-o de novo.\n\
         digest={digest}\n{settings}{}\n{body}exit\nATTACHMENT\n{lines}",
        include_str!("prepare.sh")
    )
}
