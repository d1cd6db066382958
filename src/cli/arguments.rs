//! The commands, and the options that several of them share. Doc comments here are the help text.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};

use super::{
    Failure, disk, examples, explain, flowchart, format, generate, grade, link, lint, menu, new,
    record, run, trace, vpl, wildcards,
};
use crate::exercise::read_provided;
use crate::files;
use crate::program::Options;
use crate::runtime::Dice;
use crate::source::TeacherFiles;

/// Executa, explica e corrige programas em PETEQS.
#[derive(Parser)]
#[command(
    name = "peteqs",
    after_help = "Para começar: peteqs exemplos dados\nAjuda de um comando: peteqs COMANDO --ajuda"
)]
pub(super) struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Executa um programa (o mesmo que `peteqs ARQUIVO`)
    #[command(alias = "run")]
    Executar(run::ExecuteArguments),
    /// Lista os programas de exemplo, ou executa um deles
    #[command(alias = "examples")]
    Exemplos(examples::ExamplesArguments),
    /// Procura erros sem executar
    #[command(alias = "lint")]
    Verificar(lint::LintArguments),
    /// Explica um código de erro, com exemplos
    #[command(alias = "explain")]
    Explicar(explain::ExplainArguments),
    /// Mostra o teste de mesa: cada passo, com o valor das variáveis
    #[command(alias = "trace")]
    Mesa(trace::TraceArguments),
    /// Desenha o fluxograma, como imagem SVG
    #[command(alias = "flowchart")]
    Fluxograma(flowchart::FlowchartArguments),
    /// Arruma o programa no estilo do curso
    #[command(alias = "fmt")]
    Formatar(format::FormatArguments),
    /// Corrige programas, comparando-os com execuções esperadas
    #[command(alias = "grade")]
    Corrigir(grade::GradeArguments),
    /// Executa um programa e grava a execução como um caso de teste
    #[command(alias = "record")]
    Gravar(record::RecordArguments),
    /// Cria a pasta de um exercício, ou de um trabalho com várias questões
    #[command(alias = "new")]
    Novo(new::NewArguments),
    /// Escreve os casos de teste de um exercício, a partir do gabarito
    #[command(alias = "generate")]
    Gerar(generate::GenerateArguments),
    /// Cria um link que abre um exercício no editor do navegador
    Link(link::LinkArguments),
    /// Grava os arquivos para o VPL do Moodle corrigir um exercício
    Vpl(vpl::VplArguments),
    /// Mostra um menu com o editor e os jogos, como dois cliques no Windows
    Menu(menu::MenuArguments),
}

#[derive(Args, Default)]
pub(super) struct Dialect {
    /// Aceita só o que as provas do curso usam
    #[arg(long, alias = "strict")]
    pub estrito: bool,
    /// Cada `leia` pega a próxima palavra, e não a próxima linha
    #[arg(long)]
    pub valores_na_linha: bool,
    /// `imprima` também termina a linha, como nas provas antigas
    #[arg(long)]
    pub quebrar_linhas: bool,
    /// Para o programa depois de N passos
    #[arg(long, alias = "max-steps", value_name = "N", value_parser = natural, allow_negative_numbers = true)]
    pub max_passos: Option<u64>,
}

#[derive(Args)]
pub(super) struct Provided {
    /// Um arquivo com os subprogramas que o enunciado manda considerar prontos
    #[arg(long, alias = "provided", value_name = "ARQUIVO", value_parser = wildcards::single())]
    pub fornecido: Option<PathBuf>,
}

#[derive(Args)]
pub(super) struct RunOptions {
    /// Repete sempre os mesmos sorteios
    #[arg(long, alias = "seed", value_name = "N", value_parser = natural, allow_negative_numbers = true, conflicts_with = "sorteios")]
    pub semente: Option<u64>,
    /// Escolhe o resultado de cada sorteio, como em 1,3,4
    #[arg(long, alias = "draws", value_name = "LISTA", value_parser = draws, allow_hyphen_values = true)]
    pub sorteios: Option<Draws>,
    /// Digita este valor por você; repita a opção para cada linha
    #[arg(short, long, alias = "input", value_name = "VALOR", allow_hyphen_values = true)]
    pub entrada: Vec<String>,
    /// Mostra na saída os valores lidos de um arquivo
    #[arg(long, alias = "echo")]
    pub eco: bool,
    #[command(flatten)]
    pub dialect: Dialect,
}

#[derive(Clone)]
pub(super) struct Draws(Vec<i64>);

pub(super) fn natural(text: &str) -> Result<u64, &'static str> {
    text.parse().map_err(|_| "use um número inteiro, de 0 em diante, sem pontos")
}

pub(super) fn count_up_to(most: usize, text: &str) -> Result<usize, String> {
    let count = text.parse().ok().filter(|count| (1..=most).contains(count));
    count.ok_or_else(|| format!("use um número de 1 a {most}"))
}

fn draws(text: &str) -> Result<Draws, &'static str> {
    let values = text.split([',', ' ']).filter(|value| !value.is_empty()).map(str::parse);
    values
        .collect::<Result<_, _>>()
        .map(Draws)
        .map_err(|_| "use números inteiros separados por vírgula, como 1,3,4")
}

impl Dialect {
    /// `base` with whatever these flags turn on.
    pub fn over(&self, base: Options) -> Options {
        Options {
            strict: base.strict || self.estrito,
            values_on_line: base.values_on_line || self.valores_na_linha,
            break_lines: base.break_lines || self.quebrar_linhas,
            max_steps: self.max_passos.or(base.max_steps),
            ..base
        }
    }
}

impl Provided {
    pub fn files(&self) -> Result<TeacherFiles, Failure> {
        let provided = match &self.fornecido {
            Some(path) => Some(read_provided(&files::shown(path), &disk::read_program(path)?)?),
            None => None,
        };
        Ok(TeacherFiles { main_block: None, provided })
    }
}

impl RunOptions {
    pub fn options(&self) -> Options {
        self.dialect.over(Options::default())
    }

    pub fn dice(&self) -> Result<Dice, Failure> {
        let no_entropy =
            |_| Failure("o sistema não forneceu números aleatórios. Use --semente N.".into());
        Ok(match (&self.sorteios, self.semente) {
            (Some(Draws(values)), _) => Dice::scripted(values.clone()),
            (None, Some(seed)) => Dice::seeded(seed),
            (None, None) => Dice::seeded(getrandom::u64().map_err(no_entropy)?),
        })
    }
}
