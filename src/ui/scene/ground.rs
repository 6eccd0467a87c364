//! How tiles and items look: as the player knows them, and else as the inspector does.

use crate::game::Game;
use crate::grid::Pos;
use crate::ui::theme::Role;
use crate::world::Tile;

pub const WATCHED_FLOOR: char = '•';

pub fn tile_look(tile: Tile, is_in_sight: bool) -> (char, Role) {
    let role = match tile {
        Tile::ExitUp | Tile::ExitDown | Tile::StairsUp | Tile::StairsDown => Role::Way,
        // Walls keep one colour, so that the plan of a level does not flicker as the player walks.
        Tile::Wall => Role::Wall,
        _ if !is_in_sight => Role::Remembered,
        Tile::Floor => return ('·', Role::Floor),
        Tile::Shadow => Role::Shadow,
        Tile::Water | Tile::Window => Role::Water,
        Tile::OpenDoor | Tile::ShutDoor => Role::Door,
    };
    (tile.glyph(), role)
}

#[derive(Clone, Copy)]
pub struct Survey<'a> {
    pub game: &'a Game,
    /// Whether it shows what the player has not seen.
    pub has_blueprint: bool,
}

impl Survey<'_> {
    /// Each tile from `start` to the level's right edge, without its items.
    pub fn row(self, start: Pos) -> impl Iterator<Item = Option<(char, Role)>> {
        let view = self.game.view();
        view.tiles_along(start).map(move |(pos, known)| match known {
            Some(tile) => Some(tile_look(tile, view.sees(pos))),
            None => self.has_blueprint.then(|| self.blueprint(pos)).flatten(),
        })
    }

    fn blueprint(self, pos: Pos) -> Option<(char, Role)> {
        match self.game.ground().tile(pos) {
            Tile::Floor => None,
            Tile::Wall => (!self.game.level().terrain.is_buried(pos)).then_some(('░', Role::Blueprint)),
            tile => Some((tile.glyph(), if tile.is_way() { Role::Way } else { Role::Blueprint })),
        }
    }

    /// The items within a rectangle of one storey, given by two corners.
    pub fn items(self, first: Pos, last: Pos) -> impl Iterator<Item = (Pos, char)> {
        let state = self.game.state();
        let row = move |y| state.world.items.between(Pos { y, ..first }, Pos { y, ..last });
        let lying = (first.y..=last.y).flat_map(row).map(|item| item.0);
        let remembered = state.memory.stale_tiles().filter(move |pos| {
            pos.z == first.z && (first.x..=last.x).contains(&pos.x) && (first.y..=last.y).contains(&pos.y)
        });
        lying.chain(remembered).filter_map(move |pos| Some((pos, self.item(pos)?)))
    }

    fn item(self, pos: Pos) -> Option<char> {
        let view = self.game.view();
        let item = match view.tile(pos) {
            Some(_) => view.item(pos),
            None => self.game.state().world.items.at(pos).next().filter(|_| self.has_blueprint),
        };
        item.map(|item| item.glyph())
    }

    /// Whether the tile is on the map with nothing on it that a mark would hide.
    pub fn is_bare(self, pos: Pos) -> bool {
        matches!(self.tile(pos), Some(Tile::Floor | Tile::Shadow | Tile::Water)) && self.item(pos).is_none()
    }

    pub fn tile(self, pos: Pos) -> Option<Tile> {
        let view = self.game.view();
        let is_on_blueprint = self.has_blueprint && view.layout().contains(pos);
        view.tile(pos).or_else(|| is_on_blueprint.then(|| self.game.ground().tile(pos)))
    }
}
