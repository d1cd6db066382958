//! `cargo bench` prints every figure in `docs/performance.md`. `cargo bench -- NAME` runs one section.

#[path = "../../tests/suite/answers.rs"]
mod answers;
mod class;
mod copies;
mod documents;
mod growth;
mod languages;
mod measure;
mod pool;
mod repairs;
#[path = "../../tests/suite/runaway_answers.rs"]
mod runaway_answers;
mod runaways;
#[path = "../../tests/suite/sections.rs"]
mod sections;

fn main() {
    let wanted: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let sections: [(&str, fn()); 9] = [
        ("languages", languages::compare),
        ("startup", languages::startup),
        ("growth", growth::report),
        ("pool", pool::report),
        ("class", class::report),
        ("runaways", runaways::report),
        ("repairs", repairs::report),
        ("documents", documents::report),
        ("copies", copies::report),
    ];
    for (name, section) in sections {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            println!("\n## {name}\n");
            section();
        }
    }
}
