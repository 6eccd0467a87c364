//! Finds misspelt functions and fields as a level is read. Rhai would find them only when they are reached.

use rhai::{AST, ASTNode, Expr, FnCallExpr, Position, Stmt};

use crate::text::{nearest_word, quoted};

/// Each function, with the ways to call it.
const FUNCTIONS: [(&str, &[&str]); 17] = [
    ("go", &["x, y, \"reason\"", "place, \"reason\""]),
    ("flee", &["x, y, \"reason\"", "place, \"reason\""]),
    ("step", &["dx, dy, \"reason\""]),
    ("face", &["dx, dy, \"reason\""]),
    ("stand", &["\"reason\""]),
    ("pass", &["\"why not\""]),
    ("known", &["place"]),
    ("distance", &["place, place"]),
    ("is_open", &["map, x, y"]),
    ("is_shadow", &["map, x, y"]),
    ("is_taken", &["map, x, y"]),
    ("waypoint", &["round, number"]),
    ("roll", &["dice, sides"]),
    ("abs", &["number"]),
    ("sign", &["number"]),
    ("min", &["number, number"]),
    ("max", &["number, number"]),
];

const FIELDS: [&str; 7] = ["x", "y", "z", "a", "b", "c", "d"];

pub fn unknown_in(tree: &AST) -> Vec<(Position, String)> {
    let mut slips = Vec::new();
    tree.walk(&mut |path| {
        slips.extend(match path.last() {
            Some(ASTNode::Expr(Expr::FnCall(call, at)) | ASTNode::Stmt(Stmt::FnCall(call, at))) => {
                slip_in_call(tree, call, call.args.len()).map(|words| (*at, words))
            }
            Some(ASTNode::Expr(Expr::MethodCall(call, at))) => {
                slip_in_call(tree, call, call.args.len() + 1).map(|words| (*at, words))
            }
            Some(ASTNode::Expr(Expr::Property(field, at))) if !FIELDS.contains(&field.2.as_str()) => Some((
                *at,
                format!("unknown field {}; {}", quoted(&field.2), nearest_word(&field.2, &FIELDS)),
            )),
            _ => None,
        });
        true
    });
    tree.clone_functions_only().walk(&mut |path| {
        // A function's own variables have a place on its stack.
        if let Some(ASTNode::Expr(Expr::Variable(name, None, at))) = path.last()
            && name.0.is_none()
        {
            slips.push((*at, super::faults::unseen_in_function(&name.1)));
        }
        true
    });
    slips
}

fn slip_in_call(tree: &AST, call: &FnCallExpr, values: usize) -> Option<String> {
    let name = call.name.as_str();
    // Rhai writes `a in b` as a call of `contains`.
    if call.is_operator_call() || name == "contains" || tree.iter_functions().any(|own| own.name == name) {
        return None;
    }
    match FUNCTIONS.iter().find(|function| function.0 == name) {
        Some((_, ways)) if ways.iter().any(|way| way.split(',').count() == values) => None,
        Some(_) => how_to_call(name),
        None => {
            let own = tree.iter_functions().map(|own| own.name);
            let mut known: Vec<&str> = FUNCTIONS.iter().map(|function| function.0).chain(own).collect();
            known[FUNCTIONS.len()..].sort_unstable();
            Some(format!("unknown function {}; {}", quoted(name), nearest_word(name, &known)))
        }
    }
}

pub fn how_to_call(name: &str) -> Option<String> {
    let (_, ways) = FUNCTIONS.iter().find(|function| function.0 == name)?;
    let ways: Vec<String> = ways.iter().map(|way| format!("{name}({way})")).collect();
    Some(format!("write {}", ways.join(" or ")))
}

pub fn reads_any(tree: &AST, inputs: &[&str]) -> bool {
    !tree.walk(&mut |path| {
        !matches!(path.last(), Some(ASTNode::Expr(Expr::Variable(name, ..))) if inputs.contains(&name.1.as_str()))
    })
}
