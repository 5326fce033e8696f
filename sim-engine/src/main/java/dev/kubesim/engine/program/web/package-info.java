/** What nginx and httpd have in common: their configuration's files, their logs, and the parts of HTTP that both serve. */
package dev.kubesim.engine.program.web;
