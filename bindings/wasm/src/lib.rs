//! The library and the page's routes in WebAssembly, on one thread. All crosses as JSON.
#![cfg(target_family = "wasm")]

use std::cell::OnceCell;

use js_sys::{Function, Reflect, Uint8Array};
use plywood::page::{Allowance, Pace, Route};
use plywood::{Error, InputError, Signals, Subject, Watch};
use plywood_core::BuiltIn;
use wasm_bindgen::prelude::*;

const ALLOWANCE: Allowance = Allowance { threads: 1, hash: 16 };

thread_local!(static READ: OnceCell<Function> = const { OnceCell::new() });

/// `read` returns the bytes of a file of weights. If it throws, this instance is of no more use.
#[wasm_bindgen]
pub fn start(read: Function) {
    READ.with(|known| _ = known.set(read));
    BuiltIn::fetch_by(|name| {
        let read = READ.with(|known| known.get().cloned()).unwrap_throw();
        match read.call1(&JsValue::NULL, &name.into()) {
            Ok(bytes) => Uint8Array::from(bytes).to_vec(),
            Err(exception) => wasm_bindgen::throw_val(exception),
        }
    });
}

/// See [`plywood::games`].
#[wasm_bindgen]
pub fn games() -> Result<String, JsError> {
    Ok(serde_json::to_string(&plywood::games())?)
}

/// See [`plywood::Board::ask_by_name`]. `typed` is a list of moves to play first.
#[wasm_bindgen]
pub fn ask(subject: &str, typed: &str, question: &str, fields: &str) -> Result<String, JsValue> {
    let answer = || {
        let subject: Subject = serde_json::from_str(subject).map_err(InputError::new)?;
        subject.open()?.after(typed)?.ask_by_name(question, fields, &Signals::new())
    };
    answer().map_err(exception)
}

/// The last answer of one of the page's routes. `tell` hears those before it.
#[wasm_bindgen]
pub fn route(name: &str, query: &str, tell: &Function) -> Result<String, JsValue> {
    let answer = || {
        let route = Route::named(name).ok_or(InputError::new("there is no such route"))?;
        let allowance = if route.pace == Pace::Quick { Allowance::default() } else { ALLOWANCE };
        let mut tell = |line: String| _ = tell.call1(&JsValue::NULL, &line.into());
        route.answer(&query.parse()?, allowance, Watch::new(&Signals::new()).telling(&mut tell))
    };
    answer().map_err(exception)
}

fn exception(error: Error) -> JsValue {
    let exception = js_sys::Error::new(&error.to_string());
    let kind = format!("{:?}", error.kind());
    Reflect::set(&exception, &"kind".into(), &kind.into()).err().unwrap_or(exception.into())
}
