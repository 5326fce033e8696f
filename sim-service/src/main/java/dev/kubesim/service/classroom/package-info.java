/** Classes: their members and assignments, and the attempts with their deadlines and results. */
package dev.kubesim.service.classroom;
