/** What programs share to reach a server: they look up its name, connect, and send a request or open a byte stream. */
package dev.kubesim.engine.program.client;
