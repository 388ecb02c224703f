//! What the browser sends: a request, or any text that is pasted.
#![no_main]

use plywood::page::{Allowance, Pace, Query, ROUTES, Route};
use plywood::{Error, Signals, Watch};
use serde_json::{Value, json};

fn ask(name: &str, request: &Value) -> Result<Value, Error> {
    let (route, query) = (Route::named(name).unwrap(), request.to_string().parse()?);
    let answer = route.answer(&query, Allowance::default(), Watch::new(&Signals::new()))?;
    Ok(answer.parse().unwrap())
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(query) = text.parse::<Query>() {
        for route in
            ROUTES.iter().filter(|route| route.pace == Pace::Quick && route.name != "catalog")
        {
            _ = route.answer(&query, Allowance::default(), Watch::new(&Signals::new()));
        }
    } else if let Some((game, text)) = plywood_fuzz::choose(text) {
        let request = json!({ "game": game.about().name, "text": text });
        _ = (ask("sketch", &request), ask("typed", &request));
        // What is opened can be saved, and what is saved opens.
        let Ok(opened) = ask("open", &request) else { return };
        let (document, game) = (&opened["document"], &opened["document"]["game"]);
        let saved = ask("save", &json!({ "game": game, "document": document })).unwrap();
        let again = ask("open", &json!({ "game": game, "text": saved["text"] }));
        assert!(again.is_ok(), "{saved}: {again:?}");
    }
});
