//! Writes the page's types from the server's, and fails if those in the tree were out of date.

use std::collections::BTreeMap;
use std::path::Path;

use ts_rs::{TS, TypeVisitor};

use super::query::Details;
use super::searches::{MoveView, analysis, review};
use super::{about, board, document, guide, hand, practice, sketch, solutions};
use crate::{Scrambled, Subject, WrittenRecord};

const FILE: &str = "src/cli/serve/page/server/types.d.ts";

/// The declaration of each type that it has been shown, and of all that those hold.
#[derive(Default)]
struct Declarations(BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_some() && self.0.insert(T::ident(), T::decl()).is_none() {
            T::visit_dependencies(self);
        }
    }
}

impl Declarations {
    fn name<T: TS + 'static>(&mut self) -> String {
        self.visit::<T>();
        T::name()
    }

    fn in_page<T: TS + 'static>(&mut self) -> String {
        format!("{{ page: {} }}", self.name::<T>())
    }
}

fn declarations() -> String {
    let mut all = Declarations::default();
    let query = format!("Partial<{} & {}>", all.name::<Subject>(), all.name::<Details>());
    let progress = all.name::<review::ReviewProgress>();
    let answers = [
        ("about", all.name::<about::About>()),
        ("analyze", all.in_page::<analysis::AnalysisView>()),
        ("attempt", all.name::<practice::AttemptView>()),
        ("board", all.name::<board::View>()),
        ("cards", all.name::<practice::Cards>()),
        ("catalog", all.name::<about::Catalog>()),
        ("decode", all.name::<document::decode::Decoded>()),
        ("guide", all.name::<guide::Guide>()),
        ("move", all.in_page::<MoveView>()),
        ("objection", all.name::<hand::Objection>()),
        ("open", all.name::<document::Opened>()),
        ("puzzle", all.name::<practice::Puzzle>()),
        ("review", format!("({progress} | {})", all.in_page::<review::ReviewView>())),
        ("save", all.name::<WrittenRecord>()),
        ("scramble", all.name::<Scrambled>()),
        ("sketch", all.name::<sketch::Sketch>()),
        ("solve", all.in_page::<solutions::SolutionView>()),
        ("typed", all.name::<hand::Typed>()),
    ];
    assert!(answers.iter().all(|(route, _)| super::Route::named(route).is_some()));
    let answers =
        answers.map(|(route, answer)| format!("  {route}: {answer} & {{ warnings: string[] }};\n"));
    let types = all.0.values().map(|declaration| format!("\nexport {declaration}\n"));
    let text = format!(
        "// `cargo test --lib types` writes this file from src/page.\n\n\
         export type Query = {query};\n\nexport type Answers = {{\n{}  deck: Cards;\n}};\n{}",
        answers.concat(),
        String::from_iter(types),
    );
    text.lines().map(|line| format!("{}\n", line.trim_end())).collect()
}

#[test]
fn the_pages_types_are_the_servers() {
    let (path, fresh) = (Path::new(env!("CARGO_MANIFEST_DIR")).join(FILE), declarations());
    if std::fs::read_to_string(&path).ok().as_ref() != Some(&fresh) {
        std::fs::write(&path, fresh).unwrap();
        panic!("{FILE} was out of date, and has been written anew; run .ci/pages");
    }
}
