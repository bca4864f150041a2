"""The bots over TLS, on a computer whose own root certificates are not enough."""

import shutil
import ssl
import subprocess

import pytest
from chat import discord_stand_in, telegram_stand_in
from chat.drivers import GM
from chat.loopback import StandIn
from chat.proxy_stand_in import ProxyStandIn

from feldsher.chat.proxy.connector import trusted


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    """For this computer's own address, and its own root."""
    if not shutil.which("openssl"):
        pytest.skip("No openssl to make a certificate with")
    folder = tmp_path_factory.mktemp("tls")
    make = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out root.pem "
        "-subj /CN=stand-in -addext subjectAltName=IP:127.0.0.1 -addext keyUsage=keyCertSign,digitalSignature"
    )
    subprocess.run(make.split(), cwd=folder, check=True, capture_output=True)
    return folder / "root.pem"


@pytest.fixture(autouse=True)
def tls(certificate, monkeypatch, known_to):
    serving = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    serving.load_cert_chain(certificate, certificate.with_name("key.pem"))
    monkeypatch.setattr(StandIn, "tls", serving)
    if known_to == "certifi":
        monkeypatch.setattr("certifi.where", lambda: str(certificate))
    if known_to == "the system":
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    trusted.cache_clear()
    yield
    trusted.cache_clear()


@pytest.mark.parametrize("known_to", ["certifi", "the system"])
def test_commands_answers_and_files_pass_with_a_proxy_and_without(driver):
    driver.say(GM, "new Saltmarsh dnd5e")
    assert "Zed" in driver.send_file(GM, "party.csv", b"Name,HP\nZed,9\n").seen_by(GM)
    with ProxyStandIn(driver.server) as proxy:
        driver.restart(proxy=proxy.url("socks5"))
        assert "Yan" in driver.send_file(GM, "party.csv", b"Name,HP\nYan,9\n").seen_by(GM)
        assert proxy.carried and b"Yan" not in proxy.carried
        driver.restart(proxy="")


@pytest.mark.parametrize("known_to", ["nobody"])
@pytest.mark.parametrize("service", ["telegram", "discord"])
def test_an_unknown_certificate_is_refused(feldsher, request, monkeypatch, service):
    monkeypatch.setenv("FELDSHER_TELEGRAM_API", request.getfixturevalue(f"{service}_server").url)
    monkeypatch.setenv("FELDSHER_TELEGRAM_TOKEN", telegram_stand_in.TOKEN)
    monkeypatch.setenv("FELDSHER_DISCORD_TOKEN", discord_stand_in.TOKEN)
    said = feldsher(f"bot {service}", 1)
    assert "cannot be reached" in said and "CERTIFICATE_VERIFY_FAILED" in said
