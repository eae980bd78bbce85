"""What is reported: diagnostics, their fixes, their codes and each code's explanation."""
