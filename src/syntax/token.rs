//! The kinds of token and the language's words.
//!
//! Each kind also takes the look-alikes that PDFs and word processors put in its place, such as `–` for `-`.

use logos::Logos;

use super::lexer::{block_comment, brace_comment, text};
use crate::source::{Span, fold};

/// A token's kind. Its text is found through its span.
#[derive(Logos, Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[logos(skip r"[\p{Zs}\t\x0B\x0C\x1A\u{AD}\u{200B}-\u{200F}\u{2060}\u{FEFF}]+")]
pub(crate) enum Kind {
    #[regex(r"\r\n|[\r\n\u{2028}\u{2029}]")]
    Newline,
    #[regex(r"(//|#)[^\r\n]*", allow_greedy = true)]
    #[token("{", brace_comment)]
    #[token("/*", block_comment)]
    Comment,
    #[regex(r"[\p{L}_]([\u{AD}\u{200B}-\u{200D}\u{2060}\u{FEFF}]*[\p{L}\p{M}0-9_])*")]
    Name,
    /// The lexer finds these among the names, as they ignore case and accents.
    Word(Word),
    #[regex(r"[0-9]+")]
    Integer,
    #[regex(r"([0-9]+\.[0-9]+|\.[0-9]+)([eE][-+–−]?[0-9]+)?|[0-9]+[eE][-+–−]?[0-9]+")]
    Real,
    #[regex(r#"['"‘’“”]"#, text)]
    Text,
    #[regex(r"[←⟵\u{F0AC}\u{F0DF}]+\u{FE0F}?|<[-–—−]")]
    Arrow,
    #[token(":=")]
    ColonEquals,
    #[regex(r"==?")]
    Equal,
    #[regex(r"<>|!=|≠|=\u{338}")]
    NotEqual,
    #[token("<")]
    Less,
    #[token(">")]
    Greater,
    #[regex("<=|≤")]
    LessOrEqual,
    #[regex(">=|≥")]
    GreaterOrEqual,
    #[token("+")]
    Plus,
    #[regex("[-–—−‐‑]")]
    Minus,
    #[regex("[*×∗]")]
    Times,
    #[regex("[/÷]")]
    Slash,
    #[token("^")]
    Caret,
    #[token("%")]
    Percent,
    #[token("&&")]
    AndAnd,
    #[token("||")]
    OrOr,
    #[token("(")]
    OpenParen,
    #[token(")")]
    CloseParen,
    #[token("[")]
    OpenBracket,
    #[token("]")]
    CloseBracket,
    #[token(",")]
    Comma,
    #[token(":")]
    Colon,
    #[token(";")]
    Semicolon,
    UnclosedText,
    UnclosedComment,
    Unknown,
}

/// A kind, and where its text is.
pub(crate) type Token = (Kind, Span);

impl Kind {
    /// Whether this can be a variable's name: only the course's own keywords can't.
    pub fn is_name(self) -> bool {
        match self {
            Kind::Name => true,
            Kind::Word(word) => !word.is_reserved(),
            _ => false,
        }
    }

    pub fn prints(self) -> bool {
        matches!(self, Kind::Word(Word::Print | Word::PrintLine | Word::Write | Word::WriteLine))
    }

    /// Whether it is a comment or a line break.
    pub fn is_layout(self) -> bool {
        matches!(self, Kind::Newline | Kind::Comment)
    }

    pub fn is_word(self) -> bool {
        matches!(self, Kind::Name | Kind::Word(_))
    }

    pub fn is_number(self) -> bool {
        matches!(self, Kind::Integer | Kind::Real)
    }

    pub fn is_literal(self) -> bool {
        self.is_number() || matches!(self, Kind::Text | Kind::Word(Word::True | Word::False))
    }

    /// Whether this is an opening bracket.
    pub fn opens(self) -> bool {
        matches!(self, Kind::OpenParen | Kind::OpenBracket)
    }

    pub fn closes(self) -> bool {
        matches!(self, Kind::CloseParen | Kind::CloseBracket)
    }

    pub fn is_comparison(self) -> bool {
        use Kind::*;
        matches!(self, Equal | NotEqual | Less | Greater | LessOrEqual | GreaterOrEqual)
    }

    /// Whether this is an operator, or a word that can be one.
    pub fn is_operator(self) -> bool {
        use Kind::{AndAnd, Caret, Minus, OrOr, Percent, Plus, Slash, Times};
        self.is_comparison()
            || matches!(self, Plus | Minus | Times | Slash | Caret | Percent | AndAnd | OrOr)
            || matches!(self, Kind::Word(Word::And | Word::Or | Word::Not | Word::Mod | Word::Div))
    }

    /// Whether this keyword only ever stands first in a line.
    pub fn starts_statement(self) -> bool {
        use Word::*;
        matches!(
            self,
            Kind::Word(
                If | Else | While | For | Next | Print | PrintLine | Read | Function | Procedure
            )
        )
    }
}

/// Each entry is `Variant "spelling" "what it folds to",`.
macro_rules! words {
    ($($word:ident $spelling:literal $folded:pat,)+) => {
        /// A word that means something to the grammar, at least in some places.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        pub(crate) enum Word {
            $($word),+
        }

        impl Word {
            pub const ALL: &[Word] = &[$(Word::$word),+];

            /// As the course writes it.
            pub fn spelling(self) -> &'static str {
                match self {
                    $(Word::$word => $spelling),+
                }
            }

            /// The word that `text` is, whatever its case and accents.
            pub fn spelt(text: &str) -> Option<Word> {
                match fold(text).as_str() {
                    $($folded => Some(Word::$word),)+
                    _ => None,
                }
            }
        }
    };
}

words! {
    If "se" "se",
    Then "então" "entao",
    Else "senão" "senao",
    While "enquanto" "enquanto",
    Do "faça" "faca",
    For "para" "para",
    To "até" "ate",
    Next "próximo" "proximo",
    Print "imprima" "imprima",
    PrintLine "imprimaln" "imprimaln",
    Read "leia" "leia",
    Function "função" "funcao",
    Procedure "procedimento" "procedimento",
    Or "ou" "ou",
    Not "não" "nao",
    Mod "mod" "mod",
    True "verdadeiro" "verdadeiro",
    False "falso" "falso",
    And "e" "e",
    Begin "início" "inicio",
    End "fim" "fim",
    Program "programa" "programa",
    Variables "variáveis" "variaveis",
    Public "públicas" "publicas",
    Inputs "entradas" "entradas" | "entrada",
    Outputs "saídas" "saidas" | "saida",
    EndIf "fim se" "fimse" | "fim_se",
    EndWhile "fim enquanto" "fimenquanto" | "fim_enquanto",
    EndFor "fim para" "fimpara" | "fim_para",
    EndFunction "fim função" "fimfuncao" | "fim_funcao",
    EndProcedure "fim procedimento" "fimprocedimento" | "fim_procedimento",
    EndProgram "fim programa" "fimprograma" | "fim_programa",
    Step "passo" "passo",
    From "de" "de",
    Div "div" "div",
    Repeat "repita" "repita",
    Break "interrompa" "interrompa",
    Return "retorne" "retorne",
    Write "escreva" "escreva",
    WriteLine "escreval" "escreval",
    Returns "retorna" "retorna" | "retornar",
    Call "chame" "chame" | "chamar" | "chama",
}

impl Word {
    pub fn logical(truth: bool) -> Self {
        if truth { Self::True } else { Self::False }
    }

    /// Whether we only put up with it, and so never suggest it.
    pub fn is_slip(self) -> bool {
        use Word::*;
        matches!(self, From | Write | WriteLine | Returns | Call)
    }

    /// Whether it can never be a name. Only the course's own keywords are reserved.
    pub fn is_reserved(self) -> bool {
        use Word::*;
        Kind::Word(self).starts_statement()
            || matches!(self, Then | Do | To | Or | Not | Mod | True | False)
    }
}
