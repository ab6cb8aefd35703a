//! The header declares just what the library exports, with the same names, types and numbers.

use quote::ToTokens;
use std::collections::BTreeSet;
use std::process::Command;
use syn::visit::Visit;

const HEADER: &str = include_str!("../include/gaussfill.h");

/// The functions that were released without a warning for an ignored status.
const UNMARKED: usize = 16;

/// The crate's source with its macros expanded. That needs no other crate, so rustc's complaints
/// about imports do not matter: if it printed less than all, the comparison would fail.
fn expanded() -> syn::File {
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition=2024", "--crate-type=lib", "-Zunpretty=expanded", "src/lib.rs"]);
    let output = rustc.env("RUSTC_BOOTSTRAP", "1").output().unwrap();
    syn::parse_file(&String::from_utf8(output.stdout).unwrap()).unwrap()
}

fn squeezed(text: impl ToString) -> String {
    text.to_string().split_whitespace().collect()
}

/// How C declares `name` with this Rust type.
fn declaration(rust: &str, name: &str, float: &str) -> String {
    let inside = |before, after| rust.strip_prefix(before)?.strip_suffix(after);
    if let Some(target) =
        inside("*const", "").or(inside("Option<&", ">").filter(|t| !t.starts_with("mut")))
    {
        return format!("const {}", pointer(target, name, float));
    }
    if let Some(target) =
        inside("*mut", "").or(inside("Option<&mut", ">")).or(inside("Option<Box<", ">>"))
    {
        return pointer(target, name, float);
    }
    if let Some(target) = inside("Slot<", ">") {
        return pointer(target, &format!("*{name}"), float);
    }
    let c = match if rust == "F" { float } else { rust } {
        "f64" => "double",
        "f32" => "float",
        "u64" => "uint64_t",
        "u32" => "uint32_t",
        "u8" => "uint8_t",
        "usize" => "size_t",
        "Status" => "gaussfill_status",
        "Generator" => "gaussfill_generator",
        "MultivariateNormal<F>" => &format!("gaussfill_multivariate_{float}"),
        other => other.trim_start_matches("c_"),
    };
    format!("{c} {name}")
}

fn pointer(target: &str, name: &str, float: &str) -> String {
    match target {
        "[u64;4]" | "MaybeUninit<[u64;4]>" => format!("uint64_t {name}[4]"),
        _ => declaration(target, &format!("*{name}"), float),
    }
}

/// What the header should say.
#[derive(Default)]
struct Expected {
    statements: BTreeSet<String>,
    defines: Vec<String>,
}

impl Visit<'_> for Expected {
    fn visit_item_fn(&mut self, function: &syn::ItemFn) {
        if function.sig.abi.is_none() {
            return;
        }
        let attributes: String =
            function.attrs.iter().map(|a| squeezed(a.to_token_stream())).collect();
        let name =
            attributes.split('"').nth(1).map_or(function.sig.ident.to_string(), String::from);
        let float = name.rsplit('_').next().unwrap();
        let arguments = function.sig.inputs.iter().map(|argument| {
            let argument = squeezed(argument.to_token_stream());
            let (name, rust) = argument.split_once(':').unwrap();
            declaration(rust, name, float)
        });
        let arguments = arguments.reduce(|a, b| format!("{a}, {b}")).unwrap_or("void".into());
        let result = squeezed(function.sig.output.to_token_stream());
        let result = result.strip_prefix("->").unwrap_or("void");
        self.statements.insert(squeezed(declaration(
            result,
            &format!("{name}({arguments})"),
            float,
        )));
    }

    fn visit_item_enum(&mut self, status: &syn::ItemEnum) {
        let mut codes = String::new();
        for variant in &status.variants {
            codes += "GAUSSFILL";
            for letter in variant.to_token_stream().to_string().chars() {
                codes.extend(letter.is_uppercase().then_some('_'));
                codes.push(letter.to_ascii_uppercase());
            }
            codes += ",";
        }
        self.statements.insert(squeezed(format!(
            "typedef enum gaussfill_status {{{codes}}} gaussfill_status"
        )));
    }

    fn visit_item_const(&mut self, constant: &syn::ItemConst) {
        if ["GENERATOR", "CHECKPOINT"]
            .iter()
            .any(|start| constant.ident.to_string().starts_with(start))
        {
            self.defines.push(format!("{} {}", constant.ident, constant.expr.to_token_stream()));
        }
        syn::visit::visit_item_const(self, constant);
    }
}

/// The header's statements, without comments, spaces and the preprocessor's lines.
fn statements() -> Vec<String> {
    let is_code =
        |line: &&str| !["#", "/", " *", "extern"].iter().any(|start| line.starts_with(start));
    let code: String = HEADER.lines().filter(is_code).map(squeezed).collect();
    let declares = |statement: &&str| *statement != "}" && !statement.starts_with("typedefstruct");
    code.split(';').filter(declares).map(String::from).collect()
}

#[test]
fn the_header_is_true_to_the_library() {
    let mut expected = Expected::default();
    expected.visit_file(&expanded());
    let found = statements()
        .iter()
        .map(|text| text.replace("GAUSSFILL_MUST_USE", "").replace("GAUSSFILL_HOT", ""))
        .collect();
    let differences: Vec<_> = expected.statements.symmetric_difference(&found).collect();
    assert!(differences.is_empty(), "in only one of the two: {differences:#?}");

    assert_eq!(expected.defines.len(), 3);
    expected.defines.extend([
        format!("VERSION {:?}", env!("CARGO_PKG_VERSION")),
        format!("VERSION_MAJOR {}", env!("CARGO_PKG_VERSION_MAJOR")),
        format!("VERSION_MINOR {}", env!("CARGO_PKG_VERSION_MINOR")),
        format!("VERSION_PATCH {}", env!("CARGO_PKG_VERSION_PATCH")),
    ]);
    for define in expected.defines {
        assert!(
            HEADER.lines().any(|line| line == format!("#define GAUSSFILL_{define}")),
            "{define}"
        );
    }
}

#[test]
fn every_new_status_must_be_used() {
    let unmarked = statements().into_iter().filter(|text| text.starts_with("gaussfill_status"));
    assert_eq!(unmarked.count(), UNMARKED);
}
