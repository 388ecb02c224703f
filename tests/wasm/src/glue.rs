//! `glue MODULE FOLDER` writes the JavaScript by which Node.js loads a module.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, module, folder] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("give a module and a folder".into());
    };
    Ok(wasm_bindgen_cli_support::Bindgen::new()
        .input_path(module)
        .nodejs(true)?
        .generate(folder)?)
}
