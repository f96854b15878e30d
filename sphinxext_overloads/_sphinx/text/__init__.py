"""What happens to prose on its way to a page: the site's listeners, and the guard on added text."""
