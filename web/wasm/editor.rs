//! The students' page. It has only the exports of `src/editor`, so the linker drops all else.

extern crate peteqs;
