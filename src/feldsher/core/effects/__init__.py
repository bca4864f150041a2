"""What effects have in common in every game: how one is named, held and ended. What it changes is the game's."""
