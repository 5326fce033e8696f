package dev.kubesim.engine.program.sqlnet;

/** @param socket the path of a socket file, or "" to go by host and port */
public record Address(String host, int port, String socket, long patienceMillis) {}
