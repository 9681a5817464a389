BEGIN TRANSACTION;
CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL);
INSERT INTO "alembic_version" VALUES('e43177bfe90b');
CREATE TABLE assignment (
	id VARCHAR(32) NOT NULL, 
	name VARCHAR(128) NOT NULL, 
	duedate DATETIME, 
	course_id VARCHAR(128) NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (name), 
	FOREIGN KEY(course_id) REFERENCES course (id)
);
INSERT INTO "assignment" VALUES('13d08c674b73416ba80115933853106e','02_margin',NULL,'svmlab');
CREATE TABLE base_cell (
	id VARCHAR(32) NOT NULL, 
	name VARCHAR(128) NOT NULL, 
	notebook_id VARCHAR(32) NOT NULL, 
	type VARCHAR(50), 
	PRIMARY KEY (id), 
	UNIQUE (name, notebook_id, type), 
	FOREIGN KEY(notebook_id) REFERENCES notebook (id)
);
INSERT INTO "base_cell" VALUES('93058573b846484eb70b5adf660994d8','decision_function','1a3ed862de9d486e9c2141a1b9f87854','SolutionCell');
INSERT INTO "base_cell" VALUES('342765b9056447578feebcca228cf5db','check_decision_function','1a3ed862de9d486e9c2141a1b9f87854','GradeCell');
INSERT INTO "base_cell" VALUES('275c1a296371478a8f93d7fad05a64f2','predict','1a3ed862de9d486e9c2141a1b9f87854','SolutionCell');
INSERT INTO "base_cell" VALUES('e047c254339c4ed1a1a5c47ea8b8f13e','check_predict','1a3ed862de9d486e9c2141a1b9f87854','GradeCell');
INSERT INTO "base_cell" VALUES('dd57cfe8f76147859dd5c79af1790ee3','distance','1a3ed862de9d486e9c2141a1b9f87854','SolutionCell');
INSERT INTO "base_cell" VALUES('5e762f21b1da455db44464c6c6acf0e5','check_distance','1a3ed862de9d486e9c2141a1b9f87854','GradeCell');
INSERT INTO "base_cell" VALUES('cc9fefb468994504a66a29ead8a16012','margin','1a3ed862de9d486e9c2141a1b9f87854','SolutionCell');
INSERT INTO "base_cell" VALUES('f97afe2c697b46eb9cdf9b186e2f829b','check_margin','1a3ed862de9d486e9c2141a1b9f87854','GradeCell');
INSERT INTO "base_cell" VALUES('2a4f7859816249ea8daf9eeb2c3aec06','canonical_form','1a3ed862de9d486e9c2141a1b9f87854','SolutionCell');
INSERT INTO "base_cell" VALUES('76ef7a09c7514a30a7c6e4b2b20d2c25','check_canonical_form','1a3ed862de9d486e9c2141a1b9f87854','GradeCell');
INSERT INTO "base_cell" VALUES('08aabe161179481d91000bf88d915d64','score_is_not_margin','1a3ed862de9d486e9c2141a1b9f87854','GradeCell');
INSERT INTO "base_cell" VALUES('d328179d14784000b69f378a338fa649','score_is_not_margin','1a3ed862de9d486e9c2141a1b9f87854','SolutionCell');
INSERT INTO "base_cell" VALUES('0b3ba3559ebd4ed8837920eb98e646db','removing_a_day','1a3ed862de9d486e9c2141a1b9f87854','GradeCell');
INSERT INTO "base_cell" VALUES('fa8284cf70464e6e9e3c54bde4f9ec80','removing_a_day','1a3ed862de9d486e9c2141a1b9f87854','SolutionCell');
CREATE TABLE comment (
	id VARCHAR(32) NOT NULL, 
	notebook_id VARCHAR(32), 
	cell_id VARCHAR(32), 
	auto_comment TEXT, 
	manual_comment TEXT, 
	PRIMARY KEY (id), 
	UNIQUE (cell_id, notebook_id), 
	FOREIGN KEY(notebook_id) REFERENCES submitted_notebook (id), 
	FOREIGN KEY(cell_id) REFERENCES base_cell (id)
);
INSERT INTO "comment" VALUES('a6b5cd54aa9641d29bd457fe27c06ee4','7d1b4b78ac6e44b9abaaeea1537a3647','93058573b846484eb70b5adf660994d8','All checks passed.','Typed.');
INSERT INTO "comment" VALUES('607d71c508344aaf8d2764d8c81b352c','7d1b4b78ac6e44b9abaaeea1537a3647','275c1a296371478a8f93d7fad05a64f2','All checks passed.','Typed.');
INSERT INTO "comment" VALUES('57290fb96ea94d0ea759a9a812762b89','7d1b4b78ac6e44b9abaaeea1537a3647','dd57cfe8f76147859dd5c79af1790ee3','This does not hold: Each row gets its distance from the boundary, |f(x)| / ‖w‖.
You divide by ‖w‖², the sum of the squares. The length ‖w‖ is the square root of that sum.
For example, with
  X = [[4.0, 2.0],
       [0.0, 2.0],
       [1.0, 0.0]]
  w = [3.0, 4.0]
  b = -10.0
yours:    [0.4, 0.08, 0.28]
expected: [2.0, 0.4, 1.4]','Typed.');
INSERT INTO "comment" VALUES('918915a634e945a9b3159dc85009caa2','7d1b4b78ac6e44b9abaaeea1537a3647','cc9fefb468994504a66a29ead8a16012','All checks passed.','Typed.');
INSERT INTO "comment" VALUES('145590b68fd14349b240d51b66e098b3','7d1b4b78ac6e44b9abaaeea1537a3647','2a4f7859816249ea8daf9eeb2c3aec06','All checks passed.','Typed.');
INSERT INTO "comment" VALUES('24a0ac705c4144e082b5044f72d8e001','7d1b4b78ac6e44b9abaaeea1537a3647','d328179d14784000b69f378a338fa649',NULL,'Typed.');
INSERT INTO "comment" VALUES('369bf19a6e5c4f9b97dec7aed030bd14','7d1b4b78ac6e44b9abaaeea1537a3647','fa8284cf70464e6e9e3c54bde4f9ec80',NULL,'Typed.');
CREATE TABLE course (
	id VARCHAR(128) NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (id)
);
INSERT INTO "course" VALUES('svmlab');
CREATE TABLE grade (
	id VARCHAR(32) NOT NULL, 
	notebook_id VARCHAR(32), 
	cell_id VARCHAR(32), 
	auto_score FLOAT, 
	manual_score FLOAT, 
	extra_credit FLOAT, 
	needs_manual_grade BOOLEAN NOT NULL, 
	PRIMARY KEY (id), 
	UNIQUE (cell_id, notebook_id), 
	FOREIGN KEY(notebook_id) REFERENCES submitted_notebook (id), 
	FOREIGN KEY(cell_id) REFERENCES base_cell (id)
);
INSERT INTO "grade" VALUES('001bcca236e8448489ab71f1382b0612','7d1b4b78ac6e44b9abaaeea1537a3647','342765b9056447578feebcca228cf5db',2.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('5308df890f4547739d0c648a8588a850','7d1b4b78ac6e44b9abaaeea1537a3647','e047c254339c4ed1a1a5c47ea8b8f13e',2.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('a3f5692c5543413e8f3029f82c4fa43f','7d1b4b78ac6e44b9abaaeea1537a3647','5e762f21b1da455db44464c6c6acf0e5',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('36364dcf33304c6f9d68d83849f8e411','7d1b4b78ac6e44b9abaaeea1537a3647','f97afe2c697b46eb9cdf9b186e2f829b',3.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('933cfd98b9124d8f86f3d29e018419eb','7d1b4b78ac6e44b9abaaeea1537a3647','76ef7a09c7514a30a7c6e4b2b20d2c25',3.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('8505d69e923d4dc2b813825a695335e7','7d1b4b78ac6e44b9abaaeea1537a3647','08aabe161179481d91000bf88d915d64',NULL,1.5,NULL,1);
INSERT INTO "grade" VALUES('75d9895d6ca54a0a8d2ea73db718227e','7d1b4b78ac6e44b9abaaeea1537a3647','0b3ba3559ebd4ed8837920eb98e646db',NULL,1.5,NULL,1);
CREATE TABLE grade_cells (
	id VARCHAR(32) NOT NULL, 
	max_score FLOAT NOT NULL, 
	cell_type VARCHAR(8) NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(id) REFERENCES base_cell (id)
);
INSERT INTO "grade_cells" VALUES('342765b9056447578feebcca228cf5db',2.0,'code');
INSERT INTO "grade_cells" VALUES('e047c254339c4ed1a1a5c47ea8b8f13e',2.0,'code');
INSERT INTO "grade_cells" VALUES('5e762f21b1da455db44464c6c6acf0e5',2.0,'code');
INSERT INTO "grade_cells" VALUES('f97afe2c697b46eb9cdf9b186e2f829b',3.0,'code');
INSERT INTO "grade_cells" VALUES('76ef7a09c7514a30a7c6e4b2b20d2c25',3.0,'code');
INSERT INTO "grade_cells" VALUES('08aabe161179481d91000bf88d915d64',2.0,'markdown');
INSERT INTO "grade_cells" VALUES('0b3ba3559ebd4ed8837920eb98e646db',2.0,'markdown');
CREATE TABLE notebook (
	id VARCHAR(32) NOT NULL, 
	name VARCHAR(128) NOT NULL, 
	assignment_id VARCHAR(32), 
	kernelspec VARCHAR(1024), 
	PRIMARY KEY (id), 
	UNIQUE (name, assignment_id), 
	FOREIGN KEY(assignment_id) REFERENCES assignment (id)
);
INSERT INTO "notebook" VALUES('1a3ed862de9d486e9c2141a1b9f87854','02_margin','13d08c674b73416ba80115933853106e','{"display_name": "Python 3", "language": "python", "name": "python3"}');
CREATE TABLE solution_cells (
	id VARCHAR(32) NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(id) REFERENCES base_cell (id)
);
INSERT INTO "solution_cells" VALUES('93058573b846484eb70b5adf660994d8');
INSERT INTO "solution_cells" VALUES('275c1a296371478a8f93d7fad05a64f2');
INSERT INTO "solution_cells" VALUES('dd57cfe8f76147859dd5c79af1790ee3');
INSERT INTO "solution_cells" VALUES('cc9fefb468994504a66a29ead8a16012');
INSERT INTO "solution_cells" VALUES('2a4f7859816249ea8daf9eeb2c3aec06');
INSERT INTO "solution_cells" VALUES('d328179d14784000b69f378a338fa649');
INSERT INTO "solution_cells" VALUES('fa8284cf70464e6e9e3c54bde4f9ec80');
CREATE TABLE source_cell (
	id VARCHAR(32) NOT NULL, 
	name VARCHAR(128) NOT NULL, 
	cell_type VARCHAR(8) NOT NULL, 
	locked BOOLEAN NOT NULL, 
	source TEXT, 
	checksum VARCHAR(128), 
	notebook_id VARCHAR(32), 
	PRIMARY KEY (id), 
	UNIQUE (name, notebook_id), 
	FOREIGN KEY(notebook_id) REFERENCES notebook (id)
);
INSERT INTO "source_cell" VALUES('9fdb9a43834a4c03adc472ce73d3a076','setup','code',1,'','24b71e1e141d8ccf1dfb4fea99aa7140','1a3ed862de9d486e9c2141a1b9f87854');
INSERT INTO "source_cell" VALUES('5d9fda1d4da74040a2e0f7077f77232c','decision_function','code',0,'','f2bef1bbe2ed4781de5d685322429a29','1a3ed862de9d486e9c2141a1b9f87854');
INSERT INTO "source_cell" VALUES('8796ab2d4ee046ebb0a2ad60dc896780','check_decision_function','code',1,'','ab4b70ffc2169e4f330de0f3c2d3c918','1a3ed862de9d486e9c2141a1b9f87854');
INSERT INTO "source_cell" VALUES('9e86a06de96b46cd9acd8b681fbdf440','predict','code',0,'','6f1ef117372752a2445103de270c5ac3','1a3ed862de9d486e9c2141a1b9f87854');
INSERT INTO "source_cell" VALUES('82c300a4ec1b42b9ae313ad0e3473f24','check_predict','code',1,'','db42bba72876ccbcd1b6839802a21a5d','1a3ed862de9d486e9c2141a1b9f87854');
INSERT INTO "source_cell" VALUES('c3fb74c61cb345c6bbdbe8c77dac131a','distance','code',0,'','5e8d2b60f3d580194efe69d362ccbf47','1a3ed862de9d486e9c2141a1b9f87854');
INSERT INTO "source_cell" VALUES('7610a47c25404d29bcce072a7f510b7a','check_distance','code',1,'','80a4cfc514b8114956a1095da568ffbc','1a3ed862de9d486e9c2141a1b9f87854');
INSERT INTO "source_cell" VALUES('26003468a4aa4d2488539cd222067ee3','margin','code',0,'','eaabfdd02d960522b415e4c23bd00e1c','1a3ed862de9d486e9c2141a1b9f87854');
INSERT INTO "source_cell" VALUES('d28153febc404457a54c33f8925a7119','check_margin','code',1,'','2ee3f1b5fe72fb075d97266833b2f4ad','1a3ed862de9d486e9c2141a1b9f87854');
INSERT INTO "source_cell" VALUES('d314695c0be0448eb1fc04b110bbd2ff','canonical_form','code',0,'','0ca5f3fb7c5bf4b5bde873e60ced50fe','1a3ed862de9d486e9c2141a1b9f87854');
INSERT INTO "source_cell" VALUES('cdbe899183514306957ed2b1b29d7655','check_canonical_form','code',1,'','207755757e7a23f63d23f0e1032e868f','1a3ed862de9d486e9c2141a1b9f87854');
INSERT INTO "source_cell" VALUES('104e133c98bd4d4e9902028036956c0e','score_is_not_margin','markdown',0,'','1ac322c5181d5d2548eac4b972f5d906','1a3ed862de9d486e9c2141a1b9f87854');
INSERT INTO "source_cell" VALUES('44a2cf10841e42209f48c167ab973d82','removing_a_day','markdown',0,'','58f3ffd61da7d884542abee59cfcdd32','1a3ed862de9d486e9c2141a1b9f87854');
CREATE TABLE student (
	id VARCHAR(128) NOT NULL, 
	first_name VARCHAR(128), 
	last_name VARCHAR(128), 
	email VARCHAR(128), 
	lms_user_id VARCHAR(128), 
	PRIMARY KEY (id)
);
INSERT INTO "student" VALUES('11',NULL,'見本 一',NULL,NULL);
CREATE TABLE submitted_assignment (
	id VARCHAR(32) NOT NULL, 
	assignment_id VARCHAR(32), 
	student_id VARCHAR(128), 
	timestamp DATETIME, 
	extension DATETIME, 
	PRIMARY KEY (id), 
	UNIQUE (assignment_id, student_id), 
	FOREIGN KEY(assignment_id) REFERENCES assignment (id), 
	FOREIGN KEY(student_id) REFERENCES student (id)
);
INSERT INTO "submitted_assignment" VALUES('cedaa3d81918455f8835ffc0ebff5f3a','13d08c674b73416ba80115933853106e','11',NULL,NULL);
CREATE TABLE submitted_notebook (
	id VARCHAR(32) NOT NULL, 
	assignment_id VARCHAR(32), 
	notebook_id VARCHAR(32), 
	flagged BOOLEAN, 
	late_submission_penalty FLOAT, 
	PRIMARY KEY (id), 
	UNIQUE (notebook_id, assignment_id), 
	FOREIGN KEY(assignment_id) REFERENCES submitted_assignment (id), 
	FOREIGN KEY(notebook_id) REFERENCES notebook (id)
);
INSERT INTO "submitted_notebook" VALUES('7d1b4b78ac6e44b9abaaeea1537a3647','cedaa3d81918455f8835ffc0ebff5f3a','1a3ed862de9d486e9c2141a1b9f87854',0,0.0);
CREATE TABLE task_cells (
	id VARCHAR(32) NOT NULL, 
	max_score FLOAT NOT NULL, 
	cell_type VARCHAR(8) NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(id) REFERENCES base_cell (id)
);
COMMIT;
PRAGMA user_version = 0;
