package dev.kubesim.service.classroom;

import dev.kubesim.service.contract.Student;
import dev.kubesim.service.storage.SimulationKey;

/** One student's place in a class. */
record Seat(String subject, SimulationKey lab) {
    Student view() {
        return new Student(subject, lab.name());
    }
}
