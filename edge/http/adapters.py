"""Construct the protocol adapters, which only the HTTP server uses, from the application's services."""

from dataclasses import dataclass

from ..app.container import Application
from ..integrations.bossagents import BossAgentsService
from ..integrations.chat.forwarding import Forwarder
from ..integrations.chat.responses_history import ResponseStore
from ..integrations.chat.service import ChatService
from ..integrations.chat.upstream_request import UpstreamRequestBuilder


@dataclass(frozen=True)
class Adapters:
    bossagents: BossAgentsService
    chat: ChatService
    response_store: ResponseStore


def create_adapters(application: Application) -> Adapters:
    settings = application.settings
    dispatcher = application.dispatcher
    sessions = application.sessions
    usage = application.usage_stats
    bossagents = BossAgentsService(
        dispatcher,
        application.executor,
        application.get_snapshot,
        application.pipeline_dependencies.record_stores,
        application.registry_builder.pending_bossagents_intents,
        usage,
    )
    request_builder = UpstreamRequestBuilder(settings, sessions, application.turns.redactions, application.get_snapshot)
    forwarder = None
    if application.cloud:
        forwarder = Forwarder(application.cloud, request_builder, sessions, application.learning)
    chat = ChatService(settings, dispatcher, sessions, forwarder, bossagents, usage)
    return Adapters(bossagents, chat, ResponseStore(sessions, request_builder))
