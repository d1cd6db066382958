//! Every problem that we report: its code, its category, how far its fix can be trusted, and its
//! wording. The smaller phrases are in `phrases`, and the lessons in `docs/erros.md`.
//!
//! Codes are promised: a number is never reused for another kind of mistake.

use super::phrases::{
    Arity, BelongsTo, Described, Extension, Model, Nestable, Operation, Quotient, Repetition,
    Requirement, Wanted, Whereabouts,
};
use super::{Category, FixConfidence};
use crate::limits::{
    INPUT_LINE_BYTES, INTEGER_DIGITS, MEMORY_BYTES, MIB, NESTING, OPERATORS, SOURCE_BYTES,
    call_depth,
};
use crate::portuguese::{count, list, thousands};
use crate::source::{BinaryKind, clip};

/// Wording quotes names, and a name can be as long as its file.
const LONGEST: usize = 300;

pub(super) fn leaving_a_loop(repetition: &Repetition) -> &'static str {
    match repetition {
        Repetition::Unchanging { .. } => {
            "faça toda volta, por qualquer caminho, mudar o que o laço testa. Muitas vezes falta algo como `i ← i + 1`."
        }
        Repetition::Restored { .. } => {
            "procure as linhas que mudam o que o laço testa. Confira se uma não desfaz o que a outra fez, e se toda volta passa por alguma delas."
        }
        _ => "confira se toda volta, por qualquer caminho, deixa o laço mais perto de terminar.",
    }
}

/// All that we say about one problem.
pub(crate) struct Wording {
    /// The headline.
    pub message: String,
    /// Goes under the excerpt.
    pub label: String,
    /// What to do.
    pub help: String,
}

/// Each entry is `code Variant [Category, FixConfidence] { fields } => (message), (label), (help);`,
/// the last three as `format!` takes them.
macro_rules! catalogue {
    ($($number:literal $name:ident [$category:ident, $fix:ident] $({ $($field:ident: $kind:ty),+ })? => $message:tt, $label:tt, $help:tt;)+) => {
        /// Something wrong with a program, with the details that its message needs.
        #[derive(Debug, Clone, PartialEq)]
        pub(crate) enum Problem {
            $($name $({ $($field: $kind),+ })?),+
        }

        impl Problem {
            #[cfg(test)]
            pub const ALL: &[(u16, &str, &str)] = &[$(($number, stringify!($name), stringify!($message))),+];

            /// Such as `P301`. Problems that one lesson explains share a code.
            pub fn code(&self) -> &'static str {
                match self {
                    $(Self::$name { .. } => concat!("P", $number)),+
                }
            }

            pub fn category(&self) -> Category {
                match self {
                    $(Self::$name { .. } => Category::$category),+
                }
            }

            pub fn fix_confidence(&self) -> FixConfidence {
                match self {
                    $(Self::$name { .. } => FixConfidence::$fix),+
                }
            }

            pub fn wording(&self) -> Wording {
                match self {
                    $(Self::$name $({ $($field),+ })? => Wording {
                        message: clip(&format! $message, LONGEST),
                        label: clip(&format! $label, LONGEST),
                        help: clip(&format! $help, LONGEST),
                    }),+
                }
            }
        }
    };
}

/// A keyword, a symbol or a name that is known beforehand.
type Spelling = &'static str;

#[rustfmt::skip]
catalogue! {
    // The file and its characters.
    101 NotText [File, NoFix] { kind: BinaryKind } =>
        ("este arquivo é {kind}, e não um programa em texto"), (""),
        ("copie o programa, cole-o num editor de texto simples (como o Bloco de Notas) e salve-o com um nome como programa.peteqs.");
    101 UnreadableDocument [File, NoFix] { why: String } =>
        ("{why}"), (""),
        ("salve-o de novo como DOCX, ODT ou PDF, com o programa digitado como texto, ou cole o programa num editor de texto simples (como o Bloco de Notas).");
    101 OtherLanguage [File, NoFix] { language: Spelling } =>
        ("este arquivo parece estar em {language}, e não em PETEQS"), (""),
        ("reescreva o programa em PETEQS. Para ver como fica, use: peteqs exemplos media --fonte");
    102 SourceTooLarge [File, NoFix] =>
        ("o arquivo passa do limite de {} MiB", SOURCE_BYTES / MIB), (""),
        ("confira se este é mesmo o arquivo do programa.");
    102 NestedTooDeeply [File, NoFix] { what: Nestable } =>
        ("há mais de {NESTING} {what}, uns dentro dos outros"), ("o limite foi ultrapassado aqui"),
        ("divida este trecho em partes menores, com variáveis ou subprogramas.");
    102 TooManyOperators [File, NoFix] =>
        ("esta conta tem mais de {} operações", thousands(OPERATORS as u64)), ("o limite foi ultrapassado aqui"),
        ("divida a conta em várias linhas, guardando os resultados parciais em variáveis.");
    103 UnknownSymbol [Typo, NoFix] { symbol: String } =>
        ("o símbolo {symbol} não faz parte do PETEQS"), ("não sei o que fazer com isto"),
        ("apague o símbolo. Se ele faz parte de uma mensagem, a mensagem inteira deve ficar entre aspas.");
    103 WrongSymbol [Typo, Guess] { written: String, meant: Spelling } =>
        ("em PETEQS, `{written}` não serve aqui"), ("aqui deveria estar `{meant}`"),
        ("troque `{written}` por `{meant}`.");
    103 FalseQuote [Typo, Guess] { written: String } =>
        ("`{written}` parece aspas, mas não é"), ("aqui deveriam estar aspas"),
        ("use `'` ou `\"`. No teclado brasileiro, as duas ficam na tecla à esquerda do 1.");
    104 UnclosedText [Line, Guess] =>
        ("faltam as aspas que fecham este texto"), ("o texto começa aqui"),
        ("feche o texto na mesma linha, com aspas iguais às do começo.");
    104 UnopenedText [Line, Guess] =>
        ("faltam as aspas que abrem este texto"), ("o texto parece começar aqui"),
        ("ponha aspas no começo e no fim do texto.");
    104 QuoteInsideText [Line, Guess] =>
        ("as aspas do meio deste texto o fecham antes da hora"), ("o texto termina aqui"),
        ("use por fora um tipo de aspas diferente do que aparece dentro do texto.");
    105 UnclosedComment [Line, Guess] { closer: Spelling } =>
        ("este comentário nunca é fechado"), ("o comentário começa aqui e engole o que vem depois"),
        ("feche o comentário com `{closer}`.");
    105 BracedBlock [Suspect, NoFix] =>
        ("os comandos entre estas chaves nunca são executados"), ("em PETEQS, isto abre um comentário, e não um bloco"),
        ("se eles devem ser executados, apague as chaves e feche o bloco com a palavra dele, como `fim se`. Se são mesmo um comentário, use `//`.");
    105 BracedValue [Suspect, Guess] =>
        ("a parte desta conta que está entre chaves é ignorada"), ("isto é lido como um comentário"),
        ("para agrupar uma conta, use só parênteses.");
    105 BracedVector [Line, Guess] =>
        ("em PETEQS, um vetor não se escreve entre chaves"), ("isto é lido como um comentário"),
        ("troque as chaves por colchetes.");
    106 UnclosedBracket [Typo, Guess] { opener: char, closer: char } =>
        ("falta fechar este `{opener}`"), ("foi aberto aqui"),
        ("cada `{opener}` precisa do seu `{closer}`.");
    106 StrayBracket [Typo, Guess] { closer: char } =>
        ("este `{closer}` não fecha nada"), ("falta abrir, ou está sobrando"),
        ("apague-o, ou abra-o antes, no lugar certo.");
    106 BrokenLine [Typo, Guess] =>
        ("a linha não pode ser quebrada aqui"), ("o comando fica pela metade"),
        ("escreva o comando numa linha só. Dentro de parênteses, é possível quebrar a linha depois de uma vírgula ou de um operador.");

    // One line.
    201 MissingValue [Line, NoFix] { after: String } =>
        ("falta alguma coisa depois de `{after}`"), ("aqui deveria vir um valor"),
        ("complete com um número, um texto entre aspas ou uma variável, ou apague o que sobra.");
    201 HalfComparison [Line, Guess] { operator: String } =>
        ("falta dizer o que é comparado antes de `{operator}`"), ("cada comparação precisa dos seus dois lados"),
        ("repita a variável em cada comparação.");
    201 Malformed [Line, NoFix] { model: Model } =>
        ("não entendi este comando"), ("deixei de entender aqui"),
        ("compare com o modelo: {model}");
    201 MissingWord [Line, Guess] { word: Spelling } =>
        ("falta `{word}` neste comando"), ("aqui deveria estar `{word}`"),
        ("acrescente `{word}`.");
    201 ExtraWord [Line, Guess] { word: String } =>
        ("`{word}` está sobrando aqui"), ("isto sobra"),
        ("apague `{word}`.");
    201 NotACommand [Line, NoFix] =>
        ("esta linha não é um comando"), ("não sei o que fazer com isto"),
        ("para mostrar algo, use `imprima`; para guardar um valor, use `nome ← valor`; se a linha é um comentário, comece-a com `//`.");
    201 LineNumber [Line, Guess] =>
        ("os números das linhas vieram junto com o programa"), ("isto não faz parte do comando"),
        ("apague o número do começo de cada linha.");
    201 WordBelowItsLine [Line, NoFix] { word: Spelling } =>
        ("`{word}` não fica sozinho numa linha"), ("isto pertence à linha de cima"),
        ("escreva `{word}` no fim da linha da condição. Para testar a condição só no fim de um laço, use `repita` e `até`.");
    201 ReadNeedsVariable [Line, NoFix] =>
        ("`leia` só aceita variáveis"), ("isto não é uma variável"),
        ("mostre a pergunta com `imprima` e, na linha seguinte, escreva `leia` com a variável que vai guardar a resposta.");
    202 MisspeltKeyword [Typo, Guess] { written: String, meant: Spelling } =>
        ("não conheço a palavra `{written}`"), ("você quis dizer `{meant}`?"),
        ("troque `{written}` por `{meant}`.");
    203 TextWithoutQuotes [Line, Guess] =>
        ("este texto está sem aspas"), ("sem aspas, cada palavra é lida como uma variável"),
        ("ponha o texto entre aspas.");
    204 MissingComma [Line, Guess] =>
        ("falta uma vírgula"), ("a vírgula vai antes disto"),
        ("separe os itens com vírgulas.");
    205 DecimalComma [Typo, Guess] =>
        ("no programa, números reais se escrevem com ponto"), ("aqui a vírgula separa dois números"),
        ("troque a vírgula por um ponto.");
    206 MissingOperator [Line, Guess] { operator: Spelling } =>
        ("falta um operador entre estes dois valores"), ("o operador vai antes disto"),
        ("escreva a operação, por exemplo `{operator}`. Nenhuma fica subentendida, nem a multiplicação.");
    207 MissingSpace [Line, Guess] { written: String } =>
        ("falta espaço em `{written}`"), ("tudo junto, isto é lido como um nome só"),
        ("separe as palavras com espaços.");
    208 CrowdedLine [Typo, Guess] =>
        ("há mais de um comando nesta linha"), ("outro comando começa aqui"),
        ("escreva cada comando na sua própria linha.");
    209 ArrowInCondition [Line, Guess] =>
        ("a seta guarda um valor, e não serve para comparar"), ("aqui deveria estar uma comparação"),
        ("para saber se dois valores são iguais, use `=`. Para \"menor que um negativo\", escreva `< -1`.");
    210 ReservedName [Line, Guess] { word: String } =>
        ("`{word}` é uma palavra do PETEQS e não pode ser usada como nome"), ("esta palavra é reservada"),
        ("escolha outro nome, por exemplo `{word}1`, e use-o em todas as linhas.");
    210 BadName [Line, Guess] =>
        ("isto não pode ser um nome"), ("nome inválido"),
        ("um nome começa com uma letra e tem apenas letras, algarismos e `_`, sem espaços nem hífens.");
    211 BadTarget [Line, Guess] =>
        ("à esquerda da seta deve ficar uma variável"), ("não dá para guardar um valor nisto"),
        ("escreva primeiro a variável, depois a seta e por último a conta: `total ← a + b`.");
    211 ShortAssignment [Line, Guess] { written: String } =>
        ("`{written}` não existe em PETEQS"), ("abreviação de outra linguagem"),
        ("escreva a conta por extenso, com a seta.");
    212 Declaration [Line, Guess] =>
        ("em PETEQS não se declaram variáveis nem tipos"), ("isto é uma declaração"),
        ("apague a declaração. A variável passa a existir quando recebe o primeiro valor, com `←` ou `leia`.");
    213 ElseWithCondition [Line, Guess] =>
        ("`senão` não leva condição"), ("esta condição está sobrando"),
        ("para testar outra condição, escreva `senão se`. Para todos os casos restantes, deixe o `senão` sozinho.");
    214 RepeatTimes [Line, Guess] { counter: Spelling } =>
        ("em PETEQS, quem repete um número de vezes é o `para`"), ("este laço não existe em PETEQS"),
        ("conte as voltas com `para {counter} ← 1 até …`, e feche o laço com `próximo {counter}`.");
    215 LineBreakCode [Misread, Guess] { written: String } =>
        ("em PETEQS, `{written}` não muda de linha"), ("isto vem de outra linguagem"),
        ("para terminar a linha, use `imprimaln`. Sozinho, ele deixa uma linha em branco.");
    215 LineBreakInText [Suspect, Guess] =>
        (r"dentro de um texto, `\n` não muda de linha"), ("estes dois caracteres vão aparecer na tela"),
        ("para terminar a linha, use `imprimaln`. Sozinho, ele deixa uma linha em branco.");

    // Blocks.
    301 UnclosedBlock [Blocks, Guess] { opener: Spelling, closer: String } =>
        ("falta o `{closer}` deste bloco `{opener}`"), ("este bloco ficou aberto"),
        ("escreva `{closer}` depois do último comando que pertence a ele.");
    302 WrongCloser [Blocks, Guess] { written: String, opener: Spelling, closer: String } =>
        ("`{written}` não fecha um bloco `{opener}`"), ("aqui deveria estar `{closer}`"),
        ("troque por `{closer}`.");
    302 WhileAtEnd [Blocks, Guess] =>
        ("o laço que testa no fim se escreve com `repita` e `até`"), ("aqui deveria estar `até`"),
        ("troque `enquanto` por `até` e inverta a condição: o `até` diz quando parar, e não quando continuar.");
    303 StrayLine [Blocks, NoFix] { written: String, opener: Spelling } =>
        ("este `{written}` não pertence a nenhum bloco `{opener}`"), ("não há um bloco desses aberto aqui"),
        ("confira se falta abrir o bloco, ou se ele foi fechado antes da hora. Se esta linha sobra, apague-a.");
    303 EarlyCloser [Blocks, NoFix] { written: String } =>
        ("este `{written}` fecha o bloco antes da hora"), ("o bloco ainda continua depois desta linha"),
        ("apague esta linha. Um `se` com `senão` tem um único `fim se`, depois do último caso.");
    303 SecondElse [Blocks, NoFix] =>
        ("este `se` já tem um `senão`"), ("depois do `senão` não vem outro caso"),
        ("dê uma condição aos casos do meio, com `senão se`, e deixe o `senão` sozinho por último.");
    303 StrayBegin [Blocks, NoFix] =>
        ("este `início` está sobrando"), ("o bloco já estava aberto"),
        ("apague-o. Só o programa principal e os subprogramas têm `início`, uma vez cada, antes de todos os comandos.");
    304 OutsideProgram [Blocks, NoFix] =>
        ("este comando está fora do programa"), ("isto nunca seria executado"),
        ("ponha-o entre o `início` e o `fim` do programa principal.");
    304 SecondProgram [Blocks, NoFix] =>
        ("há mais de um programa principal neste arquivo"), ("outro programa começa aqui"),
        ("deixe todos os comandos entre um único `início` e o seu `fim`, ou salve cada programa num arquivo.");
    304 NestedDefinition [Blocks, NoFix] =>
        ("isto não pode ficar dentro de outro bloco"), ("está dentro de um bloco ainda aberto"),
        ("escreva as variáveis públicas, as funções e os procedimentos antes do `início` do programa principal.");
    304 BeginAfterPublics [Blocks, NoFix] =>
        ("falta o `início` do programa"), ("a lista de variáveis públicas acaba antes deste comando"),
        ("depois de `variáveis públicas`, os comandos do programa ficam entre `início` e `fim`.");
    305 BreakOutsideLoop [Flow, NoFix] =>
        ("`interrompa` está fora de um laço"), ("não há o que interromper"),
        ("use `interrompa` dentro de `enquanto`, `para` ou `repita`.");
    305 ReturnValueOutsideFunction [Flow, NoFix] =>
        ("só uma função devolve um valor"), ("isto não está dentro de uma função"),
        ("transforme o procedimento numa `função`, ou entregue o valor pelas `saídas`. Para apenas sair, escreva `retorne` sozinho.");

    // Names and subprograms.
    401 UnknownSubprogram [UnknownCallee, NoFix] { name: String } =>
        ("não existe função nem procedimento com o nome `{name}`"), ("não conheço este nome"),
        ("confira a grafia, ou escreva o subprograma `{name}`.");
    401 MisspeltSubprogram [UnknownCallee, Guess] { name: String, meant: String } =>
        ("não existe função nem procedimento com o nome `{name}`"), ("você quis dizer `{meant}`?"),
        ("troque `{name}` por `{meant}`.");
    401 MisspeltHeader [UnknownCallee, Guess] { name: String, meant: String } =>
        ("`{name}` nunca é chamado, e as chamadas usam o nome `{meant}`"), ("você quis dizer `{meant}`?"),
        ("use o mesmo nome aqui e nas chamadas.");
    401 VariableCalled [UnknownCallee, Guess] { name: String } =>
        ("`{name}` é uma variável, e não uma função ou um procedimento"), ("isto foi lido como uma chamada"),
        ("para pegar uma posição de um vetor, use colchetes: `{name}[i]`. Para multiplicar, use `*`. Para mostrar o valor, use `imprima`.");
    402 DuplicateSubprogram [Subprogram, NoFix] { name: String } =>
        ("há dois subprogramas com o nome `{name}`"), ("este é o segundo"),
        ("mude o nome de um deles, ou apague o que sobra.");
    403 WrongArgumentCount [Subprogram, NoFix] { name: String, wanted: Arity, given: usize, form: String } =>
        ("`{name}` espera {wanted}, mas recebeu {given}"), ("{} nesta chamada", count(*given, "valor", "valores")),
        ("faça a chamada neste formato: {form}");
    404 UnsetVariable [Flow, NoFix] { name: String } =>
        ("a variável `{name}` é usada antes de receber um valor"), ("`{name}` ainda não tem valor"),
        ("dê-lhe um valor antes desta linha, com `{name} ← …` ou `leia {name}`. Se era para ser um texto, ponha-o entre aspas.");
    404 MisspeltVariable [Flow, Guess] { name: String, meant: String } =>
        ("a variável `{name}` nunca recebe um valor"), ("você quis dizer `{meant}`?"),
        ("escreva o nome sempre do mesmo jeito, inclusive os acentos.");
    404 UnusedLookalike [Flow, Guess] { name: String, meant: String } =>
        ("`{name}` só aparece aqui, e se parece com `{meant}`"), ("você quis dizer `{meant}`?"),
        ("escreva o nome sempre do mesmo jeito, inclusive os acentos.");
    404 FunctionWithoutCall [Flow, NoFix] { name: String } =>
        ("`{name}` é uma função, e faltam os parênteses"), ("sem parênteses, isto é lido como uma variável"),
        ("escreva `{name}(…)`, com os valores de entrada entre os parênteses.");
    405 NeedsStartValue [Flow, Guess] { name: String, start: Spelling } =>
        ("`{name}` precisa de um valor inicial"), ("na primeira vez, `{name}` ainda não tem valor"),
        ("escreva `{name} ← {start}` antes. Se há um laço, o valor inicial fica antes dele.");
    406 OtherScope [Flow, NoFix] { name: String, owner: BelongsTo } =>
        ("a variável `{name}` pertence {owner} e não é vista aqui"), ("aqui `{name}` não tem valor"),
        ("passe `{name}` como parâmetro, em `entradas` ou `saídas`, ou liste-a em `variáveis públicas`.");
    407 OutputNotVariable [Subprogram, NoFix] { parameter: String } =>
        ("a saída `{parameter}` precisa de uma variável"), ("não dá para guardar um valor nisto"),
        ("passe aqui a variável que vai receber o valor. Na chamada, as entradas vêm antes das saídas.");
    408 ProcedureAsValue [Subprogram, NoFix] { name: String } =>
        ("`{name}` é um procedimento e não devolve valor"), ("aqui é preciso um valor"),
        ("chame o procedimento sozinho numa linha, ou transforme-o numa `função` que guarda a resposta em `resultado`.");
    409 MissingResult [Flow, NoFix] { name: String } =>
        ("a função `{name}` pode terminar sem dar um valor a `resultado`"), ("há um caminho sem resposta"),
        ("escreva `resultado ← …` em todos os caminhos, inclusive quando nenhum `se` é verdadeiro.");
    409 ResultInOwnName [Flow, Guess] { name: String } =>
        ("a resposta de `{name}` deve ser guardada em `resultado`"), ("isto cria uma variável comum"),
        ("em PETEQS, a função devolve o que está em `resultado`, e não o que é guardado no nome dela.");
    409 EndedWithoutResult [Flow, NoFix] { name: String } =>
        ("a função `{name}` terminou sem dar um valor a `resultado`"), ("esta função ficou sem resposta"),
        ("escreva `resultado ← …` em todos os caminhos, inclusive quando nenhum `se` é verdadeiro.");

    // Slips: they run, with a safe fix.
    501 MissingParentheses [Slip, Certain] =>
        ("faltam parênteses em volta das comparações"), ("na prova, `e`, `ou` e `não` são calculados antes das comparações"),
        ("ponha cada comparação entre parênteses.");
    502 AssignmentSymbol [Slip, Certain] { written: String } =>
        ("para guardar um valor, usa-se a seta, e não `{written}`"), ("entendi como `←`"),
        ("escreva `←` ou `<-`.");
    502 ChainedAssignment [Slip, NoFix] =>
        ("cada linha guarda um valor numa variável só"), ("este `=` compara, e o que fica guardado é verdadeiro ou falso"),
        ("use uma linha para cada variável, com `←` ou `<-`. Se você quer guardar a comparação, troque só o primeiro `=` pela seta.");
    502 SignAfterEquals [Slip, NoFix] { sign: String } =>
        ("`={sign}` não faz uma conta com o valor antigo"), ("entendi como `←`, e o `{sign}` como o sinal do que vem depois"),
        ("escreva a conta por extenso, com a seta: `x ← x {sign} 1`.");
    503 FloorDivision [Suspect, Guess] =>
        ("em PETEQS, `//` não divide"), ("daqui em diante, a linha é um comentário"),
        ("para a divisão inteira, use `div`.");
    503 ForeignOperator [Slip, Certain] { written: String, meant: Spelling } =>
        ("em PETEQS, `{written}` se escreve `{meant}`"), ("entendi como `{meant}`"),
        ("troque `{written}` por `{meant}`.");
    503 PercentSign [Slip, NoFix] =>
        ("em PETEQS, não existe sinal de porcentagem"), ("isto foi lido como `mod`, o resto da divisão"),
        ("divida por 100.0: 10% de `x` se escreve `x * 10 / 100.0`. Se você quer mesmo o resto, escreva `mod`.");
    504 Semicolon [Slip, Certain] =>
        ("em PETEQS, os comandos não terminam com `;`"), ("isto sobra"),
        ("apague o `;`.");
    505 ForeignPrint [Slip, Certain] { written: String, meant: Spelling } =>
        ("em PETEQS, `{written}` se escreve `{meant}`"), ("entendi como `{meant}`"),
        ("troque `{written}` por `{meant}`.");
    506 WrongHeaderWord [Slip, Certain] { opener: Spelling, written: String, meant: Spelling } =>
        ("neste `{opener}`, usa-se `{meant}`, e não `{written}`"), ("entendi como `{meant}`"),
        ("troque `{written}` por `{meant}`.");
    506 MissingDo [Slip, Certain] { opener: Spelling } =>
        ("falta o `faça` no fim deste `{opener}`"), ("aqui deveria estar `faça`"),
        ("termine a linha com `faça`.");
    506 MissingBegin [Slip, Certain] =>
        ("falta o `início` deste subprograma"), ("o `início` vem depois desta linha"),
        ("escreva `início` antes do primeiro comando.");
    507 WrongCounter [Slip, Certain] { written: String, meant: String } =>
        ("este `próximo {written}` fecha o `para {meant}`"), ("aqui deveria estar `{meant}`"),
        ("repita no `próximo` a variável do `para`. O laço de dentro é fechado primeiro.");
    508 ReadAsFunction [Slip, Certain] =>
        ("`leia` é um comando, e não uma função"), ("entendi como uma leitura"),
        ("mostre a pergunta com `imprima` e depois escreva `leia` seguido da variável.");
    509 ForeignComment [Slip, Certain] =>
        ("em PETEQS, comentários não se escrevem com `/* */`"), ("entendi como um comentário"),
        ("use `{{ }}`, ou `//` no começo de cada linha.");
    510 PlusInPrint [Slip, Certain] =>
        ("no `imprima`, textos e números se separam com vírgula, e não com `+`"), ("entendi que é para juntar tudo"),
        ("troque por uma vírgula cada `+` que não é uma soma.");
    510 PlusJoins [Slip, Certain] =>
        ("em PETEQS, `+` não junta um texto com um número"), ("entendi que é para juntar tudo"),
        ("transforme o número em texto com `texto(…)`, ou mostre as partes com `imprima`, separadas por vírgulas.");
    511 CallWord [Slip, Certain] { written: String } =>
        ("em PETEQS, não se escreve `{written}` antes de uma chamada"), ("isto sobra"),
        ("escreva só o nome do subprograma, com os valores entre parênteses.");
    511 ReturnWord [Slip, Certain] { written: String } =>
        ("`{written}` não é um comando do PETEQS"), ("entendi como `retorne`"),
        ("troque `{written}` por `retorne`. Na prova, guarde a resposta da função em `resultado`.");

    // Valid programs that are very likely wrong.
    601 ChainedComparison [Condition, Guess] =>
        ("não dá para encadear comparações"), ("a primeira dá verdadeiro ou falso, e é isso que entra na segunda"),
        ("faça duas comparações e junte-as com `e`.");
    602 BareAlternative [Condition, Guess] { operator: Spelling } =>
        ("falta uma comparação deste lado do `{operator}`"), ("isto sozinho não é verdadeiro nem falso"),
        ("repita a comparação inteira dos dois lados do `{operator}`.");
    603 UnchangingLoop [Flow, NoFix] { names: Vec<String> } =>
        ("nada dentro deste laço muda a sua condição"), ("se o laço se repetir uma vez, vai se repetir para sempre"),
        ("mude {} dentro do laço, com `←` ou com `leia`.", list(names.iter().map(|name| format!("`{name}`")), "ou"));
    604 BackwardsLoop [Suspect, NoFix] =>
        ("este `para` não é executado nenhuma vez"), ("o começo já passou do fim"),
        ("o `para` conta para cima. Troque os limites de lugar ou, para contar para baixo, use `enquanto` ou `passo -1`.");
    605 TypedComparedWithText [Suspect, Guess] { name: String } =>
        ("`{name}` nunca será igual a este texto"), ("com aspas, isto é um texto"),
        ("tire as aspas: quando se digita um número, `leia` guarda um número, e não um texto.");
    606 Extension [Dialect, NoFix] { what: Extension } =>
        ("{what} não faz parte do PETEQS das provas"), ("recusado no modo estrito"),
        ("escreva este trecho apenas com o que o curso ensina.");
    607 IntegerQuotient [Suspect, Guess] { what: Quotient } =>
        ("esta {what} pode perder as casas decimais"), ("entre inteiros, `/` descarta a fração: 7 / 2 dá 3"),
        ("ponha um número real na conta, como `2.0`, ou multiplique por `1.0` antes de dividir. Se você quer só a parte inteira, use `div`.");
    607 MeanWithoutParentheses [Suspect, Guess] =>
        ("nesta média, só o último valor é dividido"), ("a divisão é feita antes da soma"),
        ("ponha a soma entre parênteses.");
    608 ReusedCounter [Flow, NoFix] { name: String } =>
        ("`{name}` já conta as voltas do laço de fora"), ("este `para` também muda `{name}`"),
        ("use outra variável no laço de dentro.");

    // While running.
    701 TextPlusNumber [Run, Guess] { other: Described } =>
        ("não dá para somar um texto com {other}"), ("`+` junta dois textos ou soma dois números"),
        ("no `imprima`, separe os itens com vírgula. Fora dele, transforme o número em texto com `texto(…)`.");
    702 WrongKind [Run, NoFix] { operation: Operation, wanted: Wanted, found: Described } =>
        ("{operation} precisa de {wanted}, mas recebeu {found}"), ("o valor não serve aqui"),
        ("confira de onde vem esse valor. Lembre que o que está entre aspas é texto, mesmo que pareça um número.");
    702 VectorInArithmetic [Run, NoFix] { found: Described } =>
        ("não dá para fazer contas com {found}"), ("aqui entra um vetor inteiro"),
        ("use uma posição de cada vez, como `v[i]`. Para agrupar uma conta, use só parênteses: colchetes criam um vetor.");
    702 Incomparable [Run, NoFix] { left: Described, right: Described } =>
        ("não dá para saber qual é maior: {left} ou {right}"), ("a comparação está aqui"),
        ("compare número com número, ou texto com texto.");
    702 NotIndexable [Run, NoFix] { found: Described } =>
        ("{found} não tem posições"), ("só vetores e textos aceitam `[ ]`"),
        ("use nomes diferentes para o vetor e para a variável simples. Um vetor não precisa de valor inicial.");
    703 TypedWord [Run, NoFix] { typed: String } =>
        ("era preciso um número, mas foi digitado {typed}"), ("o valor digitado foi usado aqui como número"),
        ("execute de novo e digite só o número, como 7 ou 7,5, sem letras nem outros símbolos.");
    703 TypedSeveral [Run, NoFix] { typed: String } =>
        ("era preciso um número só, mas foi digitado {typed}"), ("o valor digitado foi usado aqui como número"),
        ("digite um valor por linha, com Enter depois de cada um, ou execute com --valores-na-linha.");
    704 IndexBelowOne [Run, NoFix] { index: String } =>
        ("não existe a posição {index}"), ("a posição pedida foi {index}"),
        ("em PETEQS, as posições começam em 1. Confira o valor inicial do contador e contas como `i - 1`.");
    704 IndexWillBeBelowOne [Flow, NoFix] { index: i64 } =>
        ("o programa vai parar aqui: não existe a posição {index}"), ("aqui é pedida a posição {index}"),
        ("em PETEQS, as posições começam em 1. Num vetor de `n` valores, vão de 1 até `n`.");
    704 IndexPastText [Run, NoFix] { index: String, text: String, length: usize } =>
        ("não existe a posição {index} em {text}"), ("este texto tem {}", count(*length, "caractere", "caracteres")),
        ("as posições começam em 1 e vão até o `tamanho` do texto. Para aumentar um texto, use `+`.");
    704 IndexTooLarge [Run, NoFix] { index: String } =>
        ("a posição {index} é grande demais"), ("nenhum vetor vai tão longe"),
        ("use posições de até 18 algarismos.");
    705 DivisionByZero [Run, NoFix] { dividend: String } =>
        ("não dá para dividir {dividend} por zero"), ("o divisor vale 0"),
        ("antes de dividir, use um `se` para conferir que o divisor é diferente de zero.");
    706 StuckCounter [Run, NoFix] { counter: String, step: String } =>
        ("este `para` nunca terminaria"), ("somar {step} a {counter} não muda o contador"),
        ("use um passo diferente de zero. Com reais muito grandes, conte com números inteiros.");
    707 BadArgument [Run, NoFix] { call: String, requirement: Requirement } =>
        ("não dá para calcular {call}"), ("a conta está aqui"),
        ("confira os valores: {requirement}.");
    707 RealOverflow [Run, NoFix] =>
        ("o resultado é grande demais para um número real"), ("a conta está aqui"),
        ("reais vão até cerca de 1.8E308. Confira se o valor não cresce sem parar, ou use inteiros.");
    708 NotLogical [Run, NoFix] { found: Described } =>
        ("uma condição deve ser verdadeira ou falsa, mas esta é {found}"), ("isto não é uma condição"),
        ("escreva uma comparação completa, como `x <> 0`.");
    709 InputEnded [Run, NoFix] { read: usize } =>
        ("a entrada acabou, mas o programa ainda queria ler"),
        ("este `leia` ficou esperando, {}", match read { 0 => "e nenhum valor tinha sido lido".into(), _ => format!("depois de {}", count(*read, "valor lido", "valores lidos")) }),
        ("forneça mais valores, um por linha, ou confira se o programa não lê mais vezes do que deveria.");
    709 TypedTogether [Run, NoFix] { typed: String } =>
        ("os valores {typed} foram digitados na mesma linha, e foram todos para uma variável só"), ("faltou um valor para este `leia`"),
        ("digite um valor por linha, com Enter depois de cada um, ou execute com --valores-na-linha.");
    709 InputFailed [RunSetup, NoFix] =>
        ("não foi possível ler a entrada"), ("este `leia` ficou sem resposta"),
        ("confira se o que vem depois de `<` no comando é mesmo um arquivo de texto.");
    710 DrawsEnded [RunSetup, NoFix] { given: usize } =>
        ("os valores de --sorteios acabaram"), ("este seria o sorteio de número {}", given + 1),
        ("acrescente valores a --sorteios, ou use --semente.");
    710 DrawOutOfRange [RunSetup, NoFix] { value: i64, low: i64, high: i64 } =>
        ("o valor {value}, de --sorteios, está fora da faixa pedida"), ("este sorteio vai de {low} a {high}"),
        ("corrija a lista de --sorteios.");
    711 EndlessRecursion [Run, NoFix] { name: String } =>
        ("`{name}` foi chamado vezes demais sem terminar"), ("há {} chamadas em andamento", thousands(call_depth() as u64)),
        ("toda recursão precisa de um caso que termina sem nova chamada, e cada chamada deve chegar mais perto dele.");
    711 BrowserStack [Run, NoFix] =>
        ("há chamadas em andamento demais para o navegador"), ("esta é a chamada que se repetia"),
        ("toda recursão precisa de um caso que termina sem nova chamada, e cada chamada deve chegar mais perto dele.");
    712 StepLimit [Run, NoFix] { steps: u64, place: Whereabouts } =>
        ("o programa não terminou em {} passos", thousands(*steps)), ("{place}"),
        ("confira se a condição do laço, ou da recursão, chega a mudar.");
    712 EndlessLoop [Run, NoFix] { repetition: Repetition } =>
        ("o programa está num laço infinito{repetition}"), ("este laço nunca vai terminar"),
        ("{}", leaving_a_loop(repetition));
    712 EndlessLoopGoesOn [Run, NoFix] { repetition: Repetition } =>
        ("o programa está num laço infinito{repetition}"), ("este laço nunca vai terminar"),
        ("aperte Ctrl-C para interromper o programa. Depois, {}", leaving_a_loop(repetition));
    712 Interrupted [Run, NoFix] { place: Whereabouts } =>
        ("o programa foi interrompido"), ("{place}"),
        ("se ele parecia travado, confira se a condição do laço, ou da recursão, chega a mudar.");
    712 InterruptedReading [Run, NoFix] =>
        ("o programa foi interrompido enquanto esperava um valor"), ("este `leia` ficou sem resposta"),
        ("para ele continuar, digite um valor e aperte Enter. Um `imprima` antes do `leia` pode dizer o que deve ser digitado.");
    713 OutOfMemory [Run, NoFix] =>
        ("o programa precisaria de mais de {} MiB de memória", MEMORY_BYTES / MIB), ("o limite foi atingido aqui"),
        ("confira se um texto ou um vetor não cresce sem parar. De um vetor enorme, imprima só as posições que interessam.");
    713 IntegerTooLarge [Run, NoFix] =>
        ("este inteiro teria mais de {} algarismos", thousands(INTEGER_DIGITS as u64)), ("o limite foi atingido aqui"),
        ("confira se o número não cresce sem parar.");
    713 VectorTooDeep [Run, NoFix] =>
        ("há mais de {NESTING} vetores, uns dentro dos outros"), ("o limite foi atingido aqui"),
        ("para acrescentar um valor a um vetor, use `v[tamanho(v) + 1] ← valor`.");
    713 RecordingTooLong [Run, NoFix] =>
        ("a execução é longa demais para ser gravada"), ("o limite foi atingido aqui"),
        ("confira se o programa não imprime, lê ou sorteia sem parar. Um caso deve ser curto.");
    713 InputLineTooLong [Run, NoFix] =>
        ("uma linha da entrada passa de {} MiB", INPUT_LINE_BYTES / MIB), ("a linha foi lida aqui"),
        ("confira se a entrada é o arquivo certo, com um valor por linha.");
}
