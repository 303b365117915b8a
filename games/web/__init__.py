"""What all pages and API routes share: authentication, errors, forms and middleware."""
