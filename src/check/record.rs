//! Recording a run as a marked transcript.

use super::case::{Case, Form, Roll, Typed};
use super::marks::Writer;
use super::search::checking_options;
use crate::diagnostic::{Diagnostic, Problem};
use crate::limits::TRANSCRIPT_BYTES;
use crate::program::{Program, Script, ScriptHost};
use crate::runtime::{Draw, EndlessLoop, Host, Printed, Stop};
use crate::tree::VariableId;

/// A host that passes everything on to another, and writes it down.
pub(crate) struct Recorder<H> {
    pub host: H,
    writer: Writer,
}

impl<H: Host> Recorder<H> {
    pub fn new(host: H) -> Self {
        Self { host, writer: Writer::default() }
    }

    pub fn finish(self) -> (H, String) {
        (self.host, self.writer.finish())
    }

    fn unless_full(&self) -> Result<(), Stop> {
        if self.writer.len() > TRANSCRIPT_BYTES / 2 {
            Err(Stop::Problem(Problem::RecordingTooLong))
        } else {
            Ok(())
        }
    }
}

impl<H: Host> Host for Recorder<H> {
    fn print(&mut self, printed: &Printed) -> Result<(), Stop> {
        self.writer.print(printed.text);
        self.unless_full()?;
        self.host.print(printed)
    }

    fn read(&mut self, variable: VariableId) -> Result<String, Stop> {
        self.unless_full()?;
        let line = self.host.read(variable)?;
        self.writer.typed(&line);
        Ok(line)
    }

    fn draw(&mut self, low: i64, high: i64) -> Result<Draw, Stop> {
        self.unless_full()?;
        let draw = self.host.draw(low, high)?;
        self.writer.draw(Roll { low, high, value: draw.value });
        Ok(draw)
    }

    fn warn_of(&mut self, endless: &EndlessLoop) -> Result<(), Stop> {
        self.host.warn_of(endless)
    }

    fn poll(&mut self) -> Result<(), Stop> {
        self.host.poll()
    }
}

impl Program {
    /// Runs the script and gives the marked transcript that `peteqs gravar` would write.
    ///
    /// # Errors
    /// If the run stops before its end.
    pub fn record(&self, script: &Script) -> Result<String, Diagnostic> {
        let mut recorder = Recorder::new(ScriptHost::new(script));
        let ending = self.run_on(&mut recorder, &self.options);
        match self.error_of(&ending) {
            Some(error) => Err(error),
            None => Ok(recorder.finish().1),
        }
    }

    /// The script's run as a case that is in no file. Nothing if the run stops before its end.
    pub(crate) fn recorded_case(&self, name: &str, script: &Script) -> Option<Case> {
        let case = Case { draws: Some(Vec::new()), ..Case::empty(name, Form::Marked) };
        let mut writer = CaseWriter { host: ScriptHost::new(script), case };
        let ending = self.run_on(&mut writer, &checking_options(self));
        if ending.fault.is_none() { Some(writer.case) } else { None }
    }
}

struct CaseWriter<'s> {
    host: ScriptHost<'s>,
    case: Case,
}

impl Host for CaseWriter<'_> {
    fn print(&mut self, printed: &Printed) -> Result<(), Stop> {
        self.case.text += printed.text;
        if self.case.text.len() > TRANSCRIPT_BYTES { Err(Stop::Enough) } else { Ok(()) }
    }

    fn read(&mut self, variable: VariableId) -> Result<String, Stop> {
        let line = self.host.read(variable)?;
        self.case.typed.push(Typed { at: self.case.text.len(), line: line.clone() });
        self.case.text.push('\n');
        Ok(line)
    }

    fn draw(&mut self, low: i64, high: i64) -> Result<Draw, Stop> {
        let draw = self.host.draw(low, high)?;
        self.case.draws.get_or_insert_default().push(Roll { low, high, value: draw.value });
        Ok(draw)
    }
}
