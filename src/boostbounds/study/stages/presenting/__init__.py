"""The rules that make tables, figures and documents."""
