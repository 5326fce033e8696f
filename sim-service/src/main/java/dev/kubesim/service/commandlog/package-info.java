/** Keeps the output of a live simulation's commands until their readers have had it. */
package dev.kubesim.service.commandlog;
