/** Reads who is in a class, from a list or from a file as a spreadsheet or a learning platform exports it. */
package dev.kubesim.service.roster;
