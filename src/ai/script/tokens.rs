//! What is learnt of a script from its tokens.
//!
//! Rhai's own walk of a syntax tree skips some nodes, and visits the arm of a `switch` once for each of its
//! alternatives. The tokens hold each occurrence of a name exactly once.

use rhai::{Position, Token};

/// Searching this many alternatives of a `switch` takes about as long as one step.
const ALTERNATIVES_PER_STEP: u32 = 200;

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

    pub fn contains_name(&self, name: &str) -> bool {
        (0..self.0.len()).any(|index| self.name(index) == Some(name))
    }

    /// Whether the last tokens are `notes.` or `team.`.
    pub fn expects_note_name(&self) -> bool {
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
            if *token == Token::RightBrace && depth <= 0 {
                is_inside = false;
            }
            was_inside
        };
        self.0.iter().map(mark).collect()
    }

    /// The number of arguments, if a call begins at this index.
    pub fn argument_count(&self, index: usize) -> Option<usize> {
        let open = index + 1 + usize::from(*self.get(index + 1) == Token::Bang);
        match self.get(open) {
            Token::Unit => return Some(0),
            Token::LeftParen => {}
            _ => return None,
        }
        let (mut depth, mut arguments, mut expects_an_argument) = (0, 0, true);
        for (token, _) in &self.0[open + 1..] {
            if *token == Token::RightParen && depth == 0 {
                break;
            }
            arguments += usize::from(expects_an_argument);
            expects_an_argument = *token == Token::Comma && depth == 0;
            depth += i32::from(matches!(token, Token::LeftParen | Token::LeftBrace | Token::LeftBracket));
            depth -= i32::from(matches!(token, Token::RightParen | Token::RightBrace | Token::RightBracket));
        }
        Some(arguments)
    }

    /// How many steps of the budget this script is charged for each of Rhai's operations.
    ///
    /// Rhai searches the ranges and the guarded alternatives of a `switch` one by one, and counts no operation for
    /// it. With this multiplier, the limit on steps still bounds the time.
    pub fn step_cost_multiplier(&self) -> u32 {
        #[derive(Default)]
        struct Braces {
            alternatives: u32,
            is_linear_search: bool,
        }
        let (mut enclosing, mut current, mut max_alternatives) = (Vec::new(), Braces::default(), 1);
        for (token, _) in &self.0 {
            match token {
                Token::LeftBrace => enclosing.push(std::mem::take(&mut current)),
                Token::RightBrace => current = enclosing.pop().unwrap_or_default(),
                Token::Pipe | Token::DoubleArrow => current.alternatives += 1,
                Token::If | Token::ExclusiveRange | Token::InclusiveRange => current.is_linear_search = true,
                _ => {}
            }
            if *token == Token::DoubleArrow && current.is_linear_search {
                max_alternatives = max_alternatives.max(current.alternatives);
            }
        }
        max_alternatives.div_ceil(ALTERNATIVES_PER_STEP)
    }
}
