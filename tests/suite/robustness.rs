//! No input makes us panic or hang.

use peteqs::{Script, compile};
use proptest::prelude::*;

use crate::support::*;

fn survive(bytes: &[u8]) {
    let diagnostics = match compile("p", bytes, &step_limited(5_000)) {
        Ok(program) => program
            .warnings()
            .iter()
            .cloned()
            .chain(program.run(&Script::typing(["3", "abc", "0101", "1,5"])).error)
            .collect(),
        Err(errors) => errors,
    };
    for diagnostic in diagnostics {
        assert!(diagnostic.to_string().contains(&diagnostic.code()));
    }
}

const TOKENS: &str = "se|então|senão|fim|fim se|enquanto|faça|para|até|passo|próximo|repita|interrompa|retorne|imprima|leia|função|\
    procedimento|início|programa|variáveis públicas|entradas:|saídas:|e|ou|não|mod|x|v|f|resultado|tamanho|randint|←|<-|=|<|+|-|*|/|^|\
    (|)|[|]|,|;|:|'|\"|’|{|}|//|/*|0|1|2.5|99999999999999999999|'é'|verdadeiro|\u{301}|\u{f0ac}|\r|\n|\n|\n|\n|\n    ";

proptest! {
    #![proptest_config(seeded(1_500))]

    #[test]
    fn arbitrary_bytes(bytes in prop::collection::vec(1_u8.., 0..200)) {
        survive(&bytes);
    }

    #[test]
    fn token_soups(tokens in prop::collection::vec((prop::sample::select(TOKENS.split('|').collect::<Vec<_>>()), prop::bool::weighted(0.8)), 0..40)) {
        survive(tokens.iter().flat_map(|&(token, spaced)| [token, if spaced { " " } else { "" }]).collect::<String>().as_bytes());
    }
}
