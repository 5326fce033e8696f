/** WordPress as far as a cluster decides: its folder, its database, and its installation. */
package dev.kubesim.engine.program.wordpress;
