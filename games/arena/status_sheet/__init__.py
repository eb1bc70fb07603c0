from games.arena.status_sheet.sheet import ArenaSheet

SHEET = ArenaSheet
