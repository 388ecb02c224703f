//! `glue MODULE FOLDER` writes the module there, with the JavaScript that loads it.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, module, folder] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("give a module and a folder".into());
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).out_name("glue").typescript(false).omit_default_module_path(true);
    Ok(bindgen.web(true)?.generate(folder)?)
}
