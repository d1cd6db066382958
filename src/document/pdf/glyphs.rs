//! The glyphs and pictures of a page, where they are drawn.
//!
//! hayro is given only the commands that place text. Colours, shadings and images tell us nothing,
//! and we follow the forms ourselves, since one that draws itself twice would keep it busy for ever.

use std::fmt::Write;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use hayro_interpret::font::{Glyph as FontGlyph, GlyphRun};
use hayro_interpret::hayro_cmap::BfString;
use hayro_interpret::hayro_syntax::Pdf;
use hayro_interpret::hayro_syntax::content::{TypedIter, UntypedIter};
use hayro_interpret::hayro_syntax::object::{Array, Dict, Name, Object, Stream};
use hayro_interpret::hayro_syntax::page::{Page, Resources};
use hayro_interpret::kurbo::{Affine, BezPath, Point, Rect, Vec2};
use hayro_interpret::{
    BlendMode, ClipPath, Context, Device, DrawMode, DrawProps, Image, ImageDrawProps,
    InterpreterCache, InterpreterSettings, SoftMask, TransformExt, interpret,
};

use super::allowance::Allowance;
use crate::document::{PICTURE, UNKNOWN, Unreadable};
use crate::limits::SOURCE_BYTES;

/// hayro's glyphs are drawn on a square with this side.
const UNITS_PER_EM: f64 = 1000.0;
const DEEPEST_FORM: usize = 16;
/// More curves than any frame or logo has: handwriting, or text that was turned into outlines.
const CURVES_OF_WRITING: usize = 400;
/// In points. A picture is taken for a glyph of at most this size, and one under a third of it for a rule.
const PICTURE_SIZE: f64 = 12.0;
/// What a glyph takes besides its text, counted against the limit on text.
const BYTES_PER_GLYPH: usize = 3;

/// Positions are in points, from the page's top left corner.
#[derive(Debug, Clone)]
pub(super) struct Glyph {
    pub text: String,
    /// On the baseline.
    pub origin: Point,
    /// The way in which its line runs, as long as its font is large.
    pub direction: Vec2,
    pub width: f64,
}

pub(super) struct Reader<'p> {
    pdf: &'p Pdf,
    cache: InterpreterCache<'p>,
    settings: InterpreterSettings,
    has_lost_font: Arc<AtomicBool>,
    allowance: Allowance,
    bytes_of_text: usize,
    /// Of the page being read.
    glyphs: Vec<Glyph>,
    curves: usize,
}

impl<'p> Reader<'p> {
    pub fn new(pdf: &'p Pdf) -> Self {
        let has_lost_font = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&has_lost_font);
        let settings = InterpreterSettings {
            warning_sink: Arc::new(move |_| flag.store(true, Ordering::Relaxed)),
            ..InterpreterSettings::default()
        };
        Self {
            pdf,
            cache: InterpreterCache::new(),
            settings,
            has_lost_font,
            allowance: Allowance::new(),
            bytes_of_text: 0,
            glyphs: Vec::new(),
            curves: 0,
        }
    }

    /// In the order in which they are drawn.
    pub fn page(&mut self, page: &Page<'p>) -> Result<Vec<Glyph>, Unreadable> {
        let parts = match page.raw().get::<Object>("Contents") {
            Some(Object::Array(parts)) => parts.iter().collect(),
            Some(part) => vec![part],
            None if page.raw().contains_key("Contents") => return Err(Unreadable::Corrupt),
            None => Vec::new(),
        };
        let mut commands = Vec::new();
        for part in parts {
            commands
                .extend(self.allowance.commands(&part.into_stream().ok_or(Unreadable::Corrupt)?)?);
            commands.push(b'\n');
        }
        let transform = page.initial_transform(true).to_kurbo();
        self.draw(&commands, page.resources(), transform, 0)?;
        for note in page.raw().get::<Array>("Annots").iter().flat_map(Array::iter::<Dict>) {
            self.annotation(&note, page.resources(), transform)?;
        }
        if std::mem::take(&mut self.curves) > CURVES_OF_WRITING {
            let (width, height) = page.render_dimensions();
            self.picture(Affine::scale_non_uniform(width.into(), f64::from(height) / 2.0));
        }
        if self.has_lost_font.load(Ordering::Relaxed) {
            return Err(Unreadable::Corrupt);
        }
        Ok(std::mem::take(&mut self.glyphs))
    }

    /// What a student typed or drew over the statement's own PDF.
    fn annotation(
        &mut self,
        note: &Dict<'p>,
        resources: &Resources<'p>,
        page: Affine,
    ) -> Result<(), Unreadable> {
        let Some([x0, y0, x1, y1]) = note.get::<[f64; 4]>("Rect") else { return Ok(()) };
        let form = note.get::<Dict>("AP").and_then(|looks| looks.get::<Stream>("N"));
        match (note.get::<Name>("Subtype").as_deref(), form) {
            (Some(b"FreeText" | b"Widget"), Some(form)) => {
                let [a, b, c, d] = form.dict().get::<[f64; 4]>("BBox").unwrap_or_default();
                let drawn = matrix_of(&form).transform_rect_bbox(Rect::new(a, b, c, d));
                let shift = Affine::translate((x0.min(x1) - drawn.x0, y0.min(y1) - drawn.y0));
                self.form(&form, resources, page * shift, 0)?;
            }
            (Some(b"FreeText" | b"Ink" | b"Stamp" | b"Text"), _) => {
                self.picture(page * Affine::new([x1 - x0, 0.0, 0.0, y1 - y0, x0, y0]));
            }
            _ => {}
        }
        Ok(())
    }

    fn form(
        &mut self,
        form: &Stream<'p>,
        outer: &Resources<'p>,
        transform: Affine,
        depth: usize,
    ) -> Result<(), Unreadable> {
        if depth == DEEPEST_FORM {
            return Err(Unreadable::Corrupt);
        }
        let (commands, own) = (self.allowance.commands(form)?, form.dict().get("Resources"));
        let resources = own.map_or_else(|| outer.clone(), Resources::new);
        self.draw(&commands, &resources, transform * matrix_of(form), depth + 1)
    }

    fn draw(
        &mut self,
        commands: &[u8],
        resources: &Resources<'p>,
        start: Affine,
        depth: usize,
    ) -> Result<(), Unreadable> {
        let (mut transform, mut saved) = (start, Vec::new());
        let (mut commands, mut kept) = (UntypedIter::new(commands), String::new());
        while let Some(command) = commands.next() {
            let operands: Vec<&Object> = command.operands().collect();
            match (&**command.operator, &operands[..]) {
                (b"q", _) if saved.len() > 1_000 => return Err(Unreadable::Corrupt),
                (b"q", _) => saved.push(transform),
                (b"Q", _) => transform = saved.pop().unwrap_or(start),
                (b"cm", _) => transform *= matrix_in(&operands).ok_or(Unreadable::Corrupt)?,
                (b"Tf", [Object::Name(name), ..]) => {
                    self.allowance.font(&resources.get_font(name).ok_or(Unreadable::Corrupt)?)?;
                }
                (b"Do", [Object::Name(name)]) => {
                    let object = resources.get_x_object(name).ok_or(Unreadable::Corrupt)?;
                    match object.dict().get::<Name>("Subtype").as_deref() {
                        Some(b"Form") => self.form(&object, resources, transform, depth)?,
                        _ => self.picture(transform),
                    }
                    continue;
                }
                (b"BI", _) => {
                    self.picture(transform);
                    continue;
                }
                (b"c" | b"v" | b"y", _) => {
                    self.curves += 1;
                    continue;
                }
                ([b'T', _] | b"BT" | b"ET" | b"'" | b"\"", _) => {}
                _ => continue,
            }
            for operand in operands {
                self.bytes_of_text += BYTES_PER_GLYPH * write_operand(&mut kept, operand);
            }
            kept += &format!("{}\n", command.operator);
            if self.bytes_of_text > SOURCE_BYTES {
                return Err(Unreadable::TooMuchText);
            }
        }
        let (settings, everywhere) = (self.settings.clone(), Rect::new(-1e9, -1e9, 1e9, 1e9));
        let mut context = Context::new(start, everywhere, &self.cache, self.pdf.xref(), settings);
        interpret(TypedIter::new(kept.as_bytes()), resources, &mut context, self);
        if self.bytes_of_text > SOURCE_BYTES { Err(Unreadable::TooMuchText) } else { Ok(()) }
    }

    /// `transform` takes the unit square to where the picture is.
    fn picture(&mut self, transform: Affine) {
        let area = transform.transform_rect_bbox(Rect::new(0.0, 0.0, 1.0, 1.0));
        if area.height().min(area.width()) >= PICTURE_SIZE / 3.0 {
            let size = area.height().min(PICTURE_SIZE);
            let (origin, direction) = (Point::new(area.x0, area.y0 + size), Vec2::new(size, 0.0));
            self.add(Glyph { text: PICTURE.into(), origin, direction, width: area.width() });
        }
    }

    fn add(&mut self, glyph: Glyph) {
        self.bytes_of_text += glyph.text.len();
        let is_sound = glyph.origin.is_finite() && glyph.width.is_finite();
        if is_sound && glyph.direction.length().is_normal() && self.bytes_of_text <= SOURCE_BYTES {
            self.glyphs.push(glyph);
        }
    }
}

fn matrix_of(form: &Stream) -> Affine {
    form.dict().get("Matrix").map_or(Affine::IDENTITY, Affine::new)
}

fn matrix_in(operands: &[&Object]) -> Option<Affine> {
    let numbers = operands.iter().filter_map(|&operand| operand.clone().into_f32().map(f64::from));
    Some(Affine::new(numbers.collect::<Vec<_>>().try_into().ok()?))
}

/// Writes it as a content stream would, and gives the length of the texts in it.
fn write_operand(commands: &mut String, operand: &Object) -> usize {
    let mut length = 0;
    // Writing to a text can't fail.
    let _ = match operand {
        Object::Number(number) => write!(commands, "{}", number.as_f64()),
        Object::Name(name) => {
            commands.push('/');
            name.iter().try_for_each(|byte| write!(commands, "#{byte:02x}"))
        }
        Object::String(text) => {
            length = text.as_ref().len();
            let digits: String = text.as_ref().iter().map(|byte| format!("{byte:02x}")).collect();
            write!(commands, "<{digits}>")
        }
        Object::Array(items) => {
            commands.push('[');
            length = items.iter::<Object>().map(|item| write_operand(commands, &item)).sum();
            write!(commands, "]")
        }
        _ => Ok(()),
    };
    commands.push(' ');
    length
}

impl Device<'_> for Reader<'_> {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, '_>, props: DrawProps<'_>, mode: &DrawMode) {
        // Such text is a scanner's guess at what a picture says.
        if matches!(mode, DrawMode::Invisible) {
            return;
        }
        for glyph in run.glyphs() {
            let transform = props.transform * glyph.transform();
            let origin = transform * Point::ZERO;
            let direction = transform * Point::new(UNITS_PER_EM, 0.0) - origin;
            let advance = match &**glyph {
                FontGlyph::Outline(outline) => outline.advance_width(),
                FontGlyph::Type3(drawn) => drawn.advance_width(),
            };
            let width =
                direction.length() * advance.map_or(0.5, |own| f64::from(own) / UNITS_PER_EM);
            let text = match glyph.as_unicode() {
                Some(BfString::Char(c)) => c.into(),
                Some(BfString::String(text)) => text,
                None => UNKNOWN.into(),
            };
            self.add(Glyph { text, origin, direction, width });
        }
    }

    fn draw_path(&mut self, _: &BezPath, _: DrawProps<'_>, _: &DrawMode) {}
    fn draw_image(&mut self, _: Image<'_, '_>, _: ImageDrawProps<'_>) {}
    fn push_clip_path(&mut self, _: &ClipPath) {}
    fn pop_clip(&mut self) {}
    fn push_transparency_group(&mut self, _: f32, _: Option<SoftMask<'_>>, _: BlendMode) {}
    fn pop_transparency_group(&mut self) {}
}
