/** What the web console needs of the server: a way in, and its security policy. Its source is in {@code static}. */
package dev.kubesim.service.console;
