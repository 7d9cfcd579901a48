"""What a served archive needs beside its pages: passwords, uploads and the background process."""
