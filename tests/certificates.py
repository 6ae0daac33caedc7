import subprocess


def write_certificate(folder):
    """A new self-signed one for 127.0.0.1. Returns its path and its key's."""
    certificate, key = folder / "certificate.pem", folder / "key.pem"
    request = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=test"]
    files = ["-out", certificate, "-keyout", key]
    address = ["-addext", "subjectAltName=IP:127.0.0.1"]
    subprocess.run([*request, *address, *files], check=True, capture_output=True)
    return certificate, key
