"""What a browser fetches to install the site, and to keep a part of it for use offline."""
