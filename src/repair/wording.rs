//! What we say of an edit: a few words for the teacher, and a question for the student.
//!
//! A question quotes only the student's own code, so it gives away neither the edit nor the solution.

use super::mend::{Mend, Motive};
use crate::diagnostic::{Diagnostic, Problem};
use crate::edits::EditKind;
use crate::source::{Edit, clip};

const QUOTED_LENGTH: usize = 60;

/// Or else the message that it answers. One mistake is worded alike whether or not a warning saw it.
fn kind_of(mend: &Mend) -> Result<EditKind, &Diagnostic> {
    match &mend.motive {
        Motive::Catalogue(kind, _) => Ok(*kind),
        Motive::Fix(message) | Motive::Guess(message) => match message.finding.problem {
            Problem::IntegerQuotient { .. } => Ok(EditKind::RealDivision),
            Problem::MeanWithoutParentheses => Ok(EditKind::Parentheses),
            Problem::NeedsStartValue { .. } => Ok(EditKind::StartValue),
            _ => Err(message),
        },
    }
}

/// It names no variable, so that it is the same for the whole class. Nor does it quote what a
/// rewrite changes, as the student never wrote that.
pub(super) fn summary(mend: &Mend, is_rewrite: bool) -> String {
    use EditKind::*;
    let kind = match kind_of(mend) {
        Ok(kind) => kind,
        Err(message) => return message.in_general(),
    };
    let general = match kind {
        Boundary | Comparison | Connective | Operator | Constant | StartValue | LoopBound
        | DrawRange | Position
            if let Some((written, meant)) = plain_swap(mend).filter(|_| !is_rewrite) =>
        {
            return match kind {
                StartValue => format!("o valor inicial `{written}` deveria ser `{meant}`"),
                LoopBound => format!("no limite do laço, `{written}` deveria ser `{meant}`"),
                DrawRange => format!("no sorteio, `{written}` deveria ser `{meant}`"),
                Position => format!("na posição, `{written}` deveria ser `{meant}`"),
                _ => format!("`{written}` deveria ser `{meant}`"),
            };
        }
        Boundary => "as comparações erram quando os valores são iguais",
        Comparison => "as comparações estão invertidas",
        RangeGap => "há valores que ficam entre uma faixa e a seguinte",
        Connective => "`e` e `ou` estão trocados",
        Negation => "uma condição diz o contrário do que deveria",
        SpareCondition => "uma condição tem uma parte a mais",
        MissingCondition => "uma condição deixa um caso de fora",
        Operator => "uma conta tem a operação errada",
        SpareTerm => "uma conta tem um termo a mais",
        MissingTerm => "falta um termo numa conta",
        RealDivision => "a divisão perde as casas decimais",
        WholeDivision => "a divisão deveria ser inteira",
        Parentheses if mend.edits.len() > 1 => "faltam parênteses",
        Parentheses => "sobram parênteses",
        Constant => "um valor fixo está errado",
        Wording => "um texto está errado",
        Spelling => "há uma palavra escrita errado num texto",
        QuotedVariable => "uma variável ficou dentro das aspas",
        UnquotedWord => "um texto ficou sem aspas",
        MissingPosition => "falta a posição, entre colchetes",
        CaseOrder => "os casos do `se` estão fora de ordem",
        MissingRead => "falta um `leia`",
        MissingPrint => "falta imprimir um resultado",
        MissingResult => "a função não entrega o seu `resultado`",
        LetterCase => "as letras maiúsculas ficam de fora",
        Variable => "uma variável está no lugar de outro valor",
        Position => "a posição usada não é a certa",
        DrawRange => "a faixa do sorteio está errada",
        StartValue => "o valor inicial está errado ou falta",
        Accumulation => "o valor é trocado em vez de acumulado",
        LoopBound => "o laço começa ou termina no lugar errado",
        LoopStep => "falta o comando que faz o laço avançar",
        FirstRound => "`enquanto` e `repita` estão trocados",
        EarlyExit => "o laço continua depois de achar a resposta",
        Repetition => "`se` deveria ser `enquanto`",
        JoinedCases => "`se` deveria ser `senão se`",
        SeparateCases => "`senão se` deveria ser outro `se`",
        RemainingCases => "o último `senão se` deveria ser `senão`",
        MissingOtherwise => "falta um `senão`",
        LostValue => "a troca de valores precisa de uma variável auxiliar",
        ItemOrder => "dois valores estão trocados",
        StatementOrder => "os comandos estão fora de ordem",
        Placement => "um comando está no bloco errado",
        SpareStatement => "há um comando a mais",
        LineEnd => "a quebra de linha falta ou sobra",
    };
    general.to_owned()
}

/// What is written and what should be, if that is one operator or constant for another in every place.
fn plain_swap(mend: &Mend) -> Option<(String, String)> {
    let pair = |edit: &Edit| {
        (mend.source.slice(edit.span).to_lowercase(), edit.text.trim().to_lowercase())
    };
    let (written, meant) = pair(mend.edits.first()?);
    let is_plain = |text: &str| {
        let is_word = ["e", "ou", "mod", "div", "verdadeiro", "falso"].contains(&text);
        is_word
            || (!text.is_empty()
                && !text.contains(|c: char| c.is_alphabetic() || c.is_whitespace()))
    };
    let is_uniform = mend.edits.iter().all(|edit| pair(edit) == (written.clone(), meant.clone()));
    (is_uniform && is_plain(&written) && is_plain(&meant)).then_some((written, meant))
}

/// `written` is the student's own line, which earlier edits may have changed since.
pub(super) fn question(mend: &Mend, written: &str) -> Option<String> {
    use EditKind::*;
    let kind = match kind_of(mend) {
        Ok(kind) => kind,
        Err(message) => return about_message(message),
    };
    let focus = Some(mend.source.slice(mend.focus).trim()).filter(|own| written.contains(own));
    let is_one_name = focus.is_some_and(|own| {
        own.starts_with(char::is_alphabetic) && own.chars().all(char::is_alphanumeric)
    });
    let code = format!("`{}`", clip(focus.unwrap_or(written), QUOTED_LENGTH));
    let question = match kind {
        Boundary => format!("em {code}, o que deveria acontecer quando os dois lados são iguais?"),
        Comparison => format!("para quais valores {code} é verdadeiro? São esses que você quer?"),
        RangeGap => format!("o que acontece com um valor que passa só um pouquinho do limite de {code}?"),
        Connective => format!("em {code}, basta que uma das condições valha, ou precisam valer todas?"),
        Negation => format!("quando {code} é verdadeiro, o programa faz o que deveria?"),
        MissingCondition => format!("há algum caso que {code} deixa de considerar?"),
        SpareCondition => format!("todas as partes de {code} são mesmo necessárias?"),
        Operator => format!("faça {code} à mão, com um exemplo. A operação é essa mesmo?"),
        SpareTerm => format!("tudo o que está em {code} deveria entrar na conta?"),
        MissingTerm if is_one_name => format!("o valor de {code} já é o que você quer aqui, ou falta uma conta com ele?"),
        MissingTerm => format!("faça {code} à mão, com um exemplo. Falta alguma coisa na conta?"),
        RealDivision => format!("o que acontece com as casas decimais em {code}, quando os dois valores são inteiros?"),
        WholeDivision => format!("a conta com {code} deveria dar um número inteiro ou um real?"),
        Parentheses => format!("em {code}, qual operação é feita primeiro? É a que você quer?"),
        Constant => format!("de onde vem o valor {code}? Ele bate com o enunciado?"),
        Wording => format!("o texto {code} é o que o enunciado pede neste ponto?"),
        Spelling => format!("as palavras de {code} estão escritas como no enunciado?"),
        QuotedVariable => format!("{code} mostra o valor de uma variável, ou só o nome dela?"),
        UnquotedWord => format!("{code} é uma variável, ou é o próprio texto que você quer mostrar?"),
        MissingPosition => format!("aqui você quer {code} por inteiro, ou só um dos seus itens?"),
        CaseOrder => "um valor que serve para mais de um destes casos entra em qual deles? É o certo?".to_owned(),
        MissingRead => "de onde vem o valor de cada variável daqui? O programa lê tudo o que o enunciado pede?".to_owned(),
        MissingPrint => "depois disto, o programa já mostrou tudo o que o enunciado pede?".to_owned(),
        MissingResult => "como o valor que a função calculou chega a quem a chamou?".to_owned(),
        LetterCase => format!("e se {code} tiver letras maiúsculas?"),
        Variable if is_one_name => format!("{code} guarda o valor de que você precisa aqui?"),
        Variable => format!("em {code}, cada variável guarda o valor de que você precisa aqui?"),
        Position => format!("que posição {code} indica na primeira vez, e na última? São as certas?"),
        DrawRange => "quais são o menor e o maior valor que este sorteio pode dar?".to_owned(),
        StartValue => "com que valor cada variável daqui começa? Esse começo serve para qualquer entrada, e em todas as voltas?".to_owned(),
        Accumulation => "o que acontece com o valor que esta variável já tinha?".to_owned(),
        LoopBound => "qual é a primeira volta deste laço, e qual é a última? Falta ou sobra alguma?".to_owned(),
        LoopStep => "o que muda a cada volta, para que este laço chegue ao fim?".to_owned(),
        FirstRound => "este laço deve dar pelo menos uma volta, seja qual for a entrada? E ele dá?".to_owned(),
        EarlyExit => "depois que isto acontece, o laço ainda precisa continuar?".to_owned(),
        Repetition => "basta fazer este teste uma vez, ou ele precisa se repetir?".to_owned(),
        JoinedCases => "e quando esta condição e a de cima são verdadeiras ao mesmo tempo?".to_owned(),
        SeparateCases => "quando a condição de cima é verdadeira, esta chega a ser testada? Deveria?".to_owned(),
        RemainingCases => "e quando nenhuma destas condições é verdadeira?".to_owned(),
        MissingOtherwise => "o que vem depois deste `se` deveria ser executado sempre?".to_owned(),
        LostValue => "depois desta linha, onde está o valor que a variável tinha antes?".to_owned(),
        ItemOrder => "cada valor está no seu lugar, ou há dois trocados?".to_owned(),
        StatementOrder => "este comando vem na hora certa? O que precisa acontecer antes dele, e o que só depois?".to_owned(),
        Placement => "quantas vezes, e em quais casos, este comando deveria ser executado? É o que acontece onde ele está?".to_owned(),
        SpareStatement => "para que serve este comando? O enunciado pede isso?".to_owned(),
        LineEnd => "em que momento a saída deveria mudar de linha?".to_owned(),
    };
    let is_repeated = matches!(kind, Boundary | Comparison | Constant | RealDivision | Connective)
        && mend.edits.iter().any(|edit| !mend.source.line_of(mend.focus).contains(edit.span));
    Some(if is_repeated { question + " O mesmo vale para outras linhas." } else { question })
}

/// An error is shown anyway, so it gets a question only if the runs know more than its message does.
fn about_message(message: &Diagnostic) -> Option<String> {
    match message.finding.problem {
        Problem::UnclosedBlock { .. } => Some(
            "o que vem depois desta linha ainda faz parte do bloco que ficou aberto?".to_owned(),
        ),
        _ if !message.is_error() => {
            Some(format!("repare: {}. Era isso que você queria?", message.message()))
        }
        _ => None,
    }
}
