"""The organiser's pages. They lie under /admin/, beside Django's own."""
