//! What the browser editor says where the catalogue speaks of commands, flags and files.

use super::Problem;
use super::catalogue::{Wording, leaving_a_loop};

impl Problem {
    pub fn wording_in_page(&self) -> Wording {
        let advising = |help: &str| Wording { help: help.to_owned(), ..self.wording() };
        match self {
            Self::NotText { .. } => {
                advising("abra esse arquivo, copie o programa e cole-o aqui no editor.")
            }
            Self::OtherLanguage { .. } => advising(
                "reescreva o programa em PETEQS. Para ver como fica, aperte Abrir e escolha uma lição.",
            ),
            Self::TypedSeveral { .. } | Self::TypedTogether { .. } => {
                advising("digite um valor por linha, com Enter depois de cada um.")
            }
            Self::DrawOutOfRange { value, .. } => Wording {
                message: format!("o sorteio escolhido, {value}, está fora da faixa pedida"),
                ..advising("aperte Mais e corrija a lista de sorteios, ou apague-a.")
            },
            Self::EndlessLoopGoesOn { repetition } => {
                advising(&format!("aperte Parar. Depois, {}", leaving_a_loop(repetition)))
            }
            _ => self.wording(),
        }
    }
}
