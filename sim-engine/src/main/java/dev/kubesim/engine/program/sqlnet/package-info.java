/** What the SQL servers and their clients share as processes: a protocol of their own, a server's life, and a client's script. */
package dev.kubesim.engine.program.sqlnet;
