from games.lib import mail
from tests.support.services import TIMEOUT_SECONDS


def wait_for_mail():
    """Wait until this process has sent, or failed to send, all the mail that it has queued."""
    mail._sender.submit(lambda: None).result(TIMEOUT_SECONDS)
