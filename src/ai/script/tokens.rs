//! What is learnt of a script from its tokens.
//!
//! Rhai's own walk of a syntax tree passes over some of it, and visits the arm of a `switch` once for each of its
//! alternatives. The tokens hold every name, and each of them once.

use rhai::{Position, Token};

/// A step counts once more for each time that a `switch` has this many alternatives to look through.
const ALTERNATIVES_IN_A_STEP: u32 = 200;

/// The tokens that the parser read, which end at the first error of syntax.
#[derive(Debug, Default)]
pub struct Tokens(pub Vec<(Token, Position)>);

impl Tokens {
    pub fn get(&self, index: usize) -> &Token {
        self.0.get(index).map_or(&Token::EOF, |token| &token.0)
    }

    pub fn name(&self, index: usize) -> Option<&str> {
        match self.get(index) {
            Token::Identifier(name) | Token::Reserved(name) => Some(name),
            _ => None,
        }
    }

    pub fn mention(&self, name: &str) -> bool {
        (0..self.0.len()).any(|index| self.name(index) == Some(name))
    }

    /// Whether the last tokens are `notes.` or `team.`.
    pub fn awaits_a_note(&self) -> bool {
        matches!(self.name(self.0.len().wrapping_sub(2)), Some("notes" | "team"))
            && *self.get(self.0.len() - 1) == Token::Period
    }

    /// Whether any function is called as `name!()`.
    pub fn has_a_bang_call(&self) -> bool {
        (0..self.0.len()).any(|index| self.name(index).is_some() && *self.get(index + 1) == Token::Bang)
    }

    /// For each token, whether it is a part of the definition of a function.
    pub fn in_functions(&self) -> Vec<bool> {
        let (mut depth, mut is_inside) = (0, false);
        let mark = |(token, _): &(Token, Position)| {
            is_inside |= *token == Token::Fn;
            let was_inside = is_inside;
            depth += i32::from(*token == Token::LeftBrace) - i32::from(*token == Token::RightBrace);
            is_inside &= *token != Token::RightBrace || depth > 0;
            was_inside
        };
        self.0.iter().map(mark).collect()
    }

    /// How many values are passed, if the name at this index is that of a call.
    pub fn values_passed(&self, index: usize) -> Option<usize> {
        let open = index + 1 + usize::from(*self.get(index + 1) == Token::Bang);
        match self.get(open) {
            Token::Unit => return Some(0),
            Token::LeftParen => {}
            _ => return None,
        }
        let (mut depth, mut values, mut awaits_a_value) = (0, 0, true);
        for (token, _) in &self.0[open + 1..] {
            if *token == Token::RightParen && depth == 0 {
                break;
            }
            values += usize::from(awaits_a_value);
            awaits_a_value = *token == Token::Comma && depth == 0;
            depth += i32::from(matches!(token, Token::LeftParen | Token::LeftBrace | Token::LeftBracket));
            depth -= i32::from(matches!(token, Token::RightParen | Token::RightBrace | Token::RightBracket));
        }
        Some(values)
    }

    /// How many steps each of Rhai's steps counts for in this script.
    ///
    /// Rhai looks through the ranges and the guarded alternatives of a `switch` one by one, and counts no step for
    /// it. With this weight, the limit on steps still bounds the time.
    pub fn weight_of_a_step(&self) -> u32 {
        #[derive(Default)]
        struct Braces {
            alternatives: u32,
            are_looked_through: bool,
        }
        let (mut outer, mut inner, mut most) = (Vec::new(), Braces::default(), 1);
        for (token, _) in &self.0 {
            match token {
                Token::LeftBrace => outer.push(std::mem::take(&mut inner)),
                Token::RightBrace => inner = outer.pop().unwrap_or_default(),
                Token::Pipe | Token::DoubleArrow => inner.alternatives += 1,
                Token::If | Token::ExclusiveRange | Token::InclusiveRange => inner.are_looked_through = true,
                _ => {}
            }
            if *token == Token::DoubleArrow && inner.are_looked_through {
                most = most.max(inner.alternatives);
            }
        }
        most.div_ceil(ALTERNATIVES_IN_A_STEP)
    }
}
