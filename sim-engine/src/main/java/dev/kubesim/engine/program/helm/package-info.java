/** The program {@code helm}, version 4: its command line and its table of verbs. */
package dev.kubesim.engine.program.helm;
