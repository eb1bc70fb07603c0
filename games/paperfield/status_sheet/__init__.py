from games.paperfield.status_sheet.sheet import PaperfieldSheet

SHEET = PaperfieldSheet
